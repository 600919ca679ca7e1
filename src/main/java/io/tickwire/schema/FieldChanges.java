package io.tickwire.schema;

import static java.lang.invoke.MethodHandles.collectArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.stream.Stream;

/**
 * Compares two records and writes what differs, which is the hottest code of a tick. The handles of all fields are
 * joined into one for each job, because the JIT compiles a joined handle as if it were written for that record, while
 * each call to a separate one is a call it cannot see through.
 */
final class FieldChanges {
    /** (before, after) to a mask. */
    private final MethodHandle mask;

    /** (mask, out, before, after). */
    private final MethodHandle write;

    FieldChanges(FieldAccess[] fields) {
        MethodHandle allMasks = MethodHandles.empty(methodType(long.class, Object.class, Object.class));
        MethodHandle allWrites =
                MethodHandles.empty(methodType(void.class, long.class, Packer.class, Object.class, Object.class));
        for (int i = 0; i < fields.length; i++) {
            allMasks = foldArguments(collectArguments(step("or"), 1, maskOf(fields[i], 1L << i)), allMasks);
            allWrites = foldArguments(writeOf(fields[i], 1L << i), allWrites);
        }
        mask = allMasks;
        write = allWrites;
    }

    long mask(Object before, Object after) {
        try {
            return (long) mask.invokeExact(before, after);
        } catch (Throwable e) {
            throw FieldAccess.unchecked(e);
        }
    }

    void write(Object before, Object after, long fields, Packer out) {
        try {
            write.invokeExact(fields, out, before, after);
        } catch (Throwable e) {
            throw FieldAccess.unchecked(e);
        }
    }

    private static MethodHandle maskOf(FieldAccess field, long bit) {
        return field.numberHandle()
                .map(number -> filterArguments(insertArguments(step("compareNumbers"), 0, bit), 0, number, number))
                .orElseGet(() -> insertArguments(step("compareValues"), 0, field, bit));
    }

    private static MethodHandle writeOf(FieldAccess field, long bit) {
        boolean asDifference = field.binding.type() instanceof WireType.Stepped;
        return field.numberHandle()
                .map(number ->
                        filterArguments(insertArguments(step("writeNumber"), 0, asDifference, bit), 2, number, number))
                .orElseGet(() -> insertArguments(step("writeValue"), 0, field, bit));
    }

    private static MethodHandle step(String name) {
        try {
            return MethodHandles.lookup()
                    .unreflect(Stream.of(Steps.class.getDeclaredMethods())
                            .filter(method -> method.getName().equals(name))
                            .findFirst()
                            .orElseThrow());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** What the handles are made of. */
    static final class Steps {
        private Steps() {}

        static long or(long a, long b) {
            return a | b;
        }

        static long compareNumbers(long bit, long before, long after) {
            return before == after ? 0 : bit;
        }

        static long compareValues(FieldAccess field, long bit, Object before, Object after) {
            return field.differs(before, after) ? bit : 0;
        }

        static void writeNumber(boolean asDifference, long bit, long mask, Packer out, long before, long after) {
            if ((mask & bit) != 0) {
                out.integer(asDifference ? after - before : after);
            }
        }

        static void writeValue(FieldAccess field, long bit, long mask, Packer out, Object before, Object after) {
            if ((mask & bit) != 0) {
                field.write(after, out);
            }
        }
    }
}
