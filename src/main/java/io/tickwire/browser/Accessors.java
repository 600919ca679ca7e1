package io.tickwire.browser;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.teavm.asm.ClassReader;
import org.teavm.asm.Opcodes;
import org.teavm.asm.tree.AbstractInsnNode;
import org.teavm.asm.tree.ClassNode;
import org.teavm.asm.tree.FieldInsnNode;
import org.teavm.asm.tree.MethodNode;

/**
 * The server reads a record's fields, and a module its accessors, so the two agree only if each accessor just returns its
 * field. Reflection cannot tell, so this reads the class file.
 */
final class Accessors {
    private Accessors() {}

    static void requirePlain(Class<?> record, String path) {
        ClassNode type = read(record);
        for (MethodNode method : type.methods) {
            boolean accessor = type.fields.stream()
                    .anyMatch(field -> (field.access & Opcodes.ACC_STATIC) == 0
                            && field.name.equals(method.name)
                            && method.desc.equals("()" + field.desc));
            if (accessor && !returnsItsField(method)) {
                throw new IllegalArgumentException(path + ": " + record.getSimpleName() + " overrides the accessor "
                        + method.name + "(), so a browser would see another value than the server sends."
                        + " Give the method another name, or adjust the value in the constructor");
            }
        }
    }

    /** Three instructions: load this, get the field, return. */
    private static boolean returnsItsField(MethodNode accessor) {
        List<AbstractInsnNode> code = Stream.of(accessor.instructions.toArray())
                .filter(instruction -> instruction.getOpcode() >= 0)
                .toList();
        return code.size() == 3
                && code.get(0).getOpcode() == Opcodes.ALOAD
                && code.get(1) instanceof FieldInsnNode get
                && get.name.equals(accessor.name);
    }

    private static ClassNode read(Class<?> record) {
        String file = "/" + record.getName().replace('.', '/') + ".class";
        try (InputStream in = Objects.requireNonNull(record.getResourceAsStream(file))) {
            ClassNode type = new ClassNode();
            new ClassReader(in).accept(type, ClassReader.SKIP_DEBUG);
            return type;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
