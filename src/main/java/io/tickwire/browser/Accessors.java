package io.tickwire.browser;

import java.lang.reflect.RecordComponent;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.FieldReference;
import org.teavm.model.Instruction;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.Program;
import org.teavm.model.ReferenceCache;
import org.teavm.model.instructions.AssignInstruction;
import org.teavm.model.instructions.EmptyInstruction;
import org.teavm.model.instructions.ExitInstruction;
import org.teavm.model.instructions.GetFieldInstruction;
import org.teavm.model.instructions.JumpInstruction;
import org.teavm.parsing.ClasspathClassHolderSource;
import org.teavm.parsing.ClasspathResourceProvider;

/**
 * The server reads a record's fields, and a module its accessors, so the two agree only if each accessor just returns its
 * field. Reflection cannot tell, so TeaVM reads the class file.
 */
final class Accessors {
    private Accessors() {}

    static void requirePlain(Class<?> type, String path) {
        ClassLoader loader = type.getClassLoader();
        ClassHolder code = new ClasspathClassHolderSource(
                        new ClasspathResourceProvider(loader), new ReferenceCache(), loader)
                .get(type.getName());
        for (RecordComponent field : type.getRecordComponents()) {
            Program accessor = code.getMethod(new MethodDescriptor(field.getName(), field.getType()))
                    .getProgram();
            if (!onlyReturns(accessor, new FieldReference(type.getName(), field.getName()))) {
                throw new IllegalArgumentException(path + ": " + type.getSimpleName() + " overrides the accessor "
                        + field.getName() + "(), so a browser would see another value than the server sends."
                        + " Give the method another name, or adjust the value in the constructor");
            }
        }
    }

    private static boolean onlyReturns(Program accessor, FieldReference field) {
        for (BasicBlock block : accessor.getBasicBlocks()) {
            for (Instruction step : block) {
                boolean computesNothing = step instanceof EmptyInstruction
                        || step instanceof JumpInstruction
                        || step instanceof AssignInstruction
                        || step instanceof ExitInstruction;
                if (!computesNothing
                        && !(step instanceof GetFieldInstruction get
                                && get.getField().equals(field))) {
                    return false;
                }
            }
        }
        return true;
    }
}
