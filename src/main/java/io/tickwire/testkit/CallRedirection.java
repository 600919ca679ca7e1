package io.tickwire.testkit;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Points a class file's calls for immutable sets and maps at {@link Shuffled}. Only the constant pool (JVMS 4.4) changes,
 * which covers method references too and spares every game a bytecode library.
 */
final class CallRedirection {
    private static final Set<String> FACTORIES =
            Set.of("java/util/Set", "java/util/Map", "java/util/stream/Collectors");

    private static final int COUNT_OFFSET = 8;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final int METHOD_HANDLE = 15;
    private static final int METHOD_TYPE = 16;

    private final ByteBuffer file;

    /** Where each constant begins; 0 for an index that has none. */
    private final int[] offsets;

    private final int poolEnd;

    private CallRedirection(byte[] code) {
        file = ByteBuffer.wrap(code);
        offsets = new int[file.getChar(COUNT_OFFSET)];
        int at = COUNT_OFFSET + 2;
        for (int index = 1; index < offsets.length; ) {
            int tag = file.get(at);
            offsets[index] = at;
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
            at += 1 + size(tag, at);
        }
        poolEnd = at;
    }

    /** Overwrites its argument. */
    static byte[] apply(byte[] code) throws IOException {
        CallRedirection pool = new CallRedirection(code);
        ByteArrayOutputStream added = new ByteArrayOutputStream();
        DataOutputStream constants = new DataOutputStream(added);
        int count = pool.offsets.length;
        for (Class<?> standIn : List.of(Shuffled.Sets.class, Shuffled.Maps.class)) {
            constants.writeByte(UTF8);
            constants.writeUTF(standIn.getName().replace('.', '/'));
            constants.writeByte(CLASS);
            constants.writeShort(count);
            pool.redirect(standIn, count + 1);
            count += 2;
        }
        return ByteBuffer.allocate(code.length + added.size())
                .put(code, 0, pool.poolEnd)
                .put(added.toByteArray())
                .put(code, pool.poolEnd, code.length - pool.poolEnd)
                .putChar(COUNT_OFFSET, (char) count)
                .array();
    }

    private void redirect(Class<?> standIn, int classIndex) {
        for (int at : offsets) {
            if (isFactoryCall(at)) {
                int nameAndType = follow(at, 1);
                if (declares(standIn, text(follow(nameAndType, 0)), text(follow(nameAndType, 1)))) {
                    file.put(at, (byte) METHOD).putChar(at + 1, (char) classIndex);
                }
            }
        }
    }

    private boolean isFactoryCall(int at) {
        return (file.get(at) == METHOD || file.get(at) == INTERFACE_METHOD)
                && file.getChar(at + 1) < offsets.length // Or else it is redirected already.
                && FACTORIES.contains(text(follow(follow(at, 0), 0)));
    }

    private static boolean declares(Class<?> type, String name, String descriptor) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .map(method -> MethodType.methodType(method.getReturnType(), method.getParameterTypes()))
                .anyMatch(signature -> signature.toMethodDescriptorString().equals(descriptor));
    }

    /** The bytes that follow a constant's tag. */
    private int size(int tag, int at) {
        return switch (tag) {
            case UTF8 -> 2 + file.getChar(at + 1);
            case CLASS, STRING, METHOD_TYPE -> 2;
            case METHOD_HANDLE -> 3;
            case LONG, DOUBLE -> 8;
            default -> 4;
        };
    }

    /** The offset of the first or second constant that the one at this offset refers to. */
    private int follow(int at, int which) {
        return offsets[file.getChar(at + 1 + 2 * which)];
    }

    private String text(int at) {
        return new String(file.array(), at + 3, file.getChar(at + 1), StandardCharsets.UTF_8);
    }
}
