package io.tickwire.schema.codec;

import io.tickwire.schema.Packer;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Objects;

/** The three things that a tick does with each changed record, for one record type. */
interface InlinedHandles {
    /** Throws for a stepped field whose value cannot be sent. */
    void check(Object record) throws Throwable;

    long mask(Object before, Object after) throws Throwable;

    void write(long mask, Packer out, Object before, Object after) throws Throwable;

    /** The JIT inlines a handle only if it is a constant, so each record type gets a copy of {@link Template}. */
    static InlinedHandles of(MethodHandle check, MethodHandle mask, MethodHandle write) {
        try (InputStream file =
                Objects.requireNonNull(InlinedHandles.class.getResourceAsStream("InlinedHandles$Template.class"))) {
            return (InlinedHandles) MethodHandles.lookup()
                    .defineHiddenClassWithClassData(file.readAllBytes(), List.of(check, mask, write), true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Never loaded under its own name. */
    final class Template implements InlinedHandles {
        private static final MethodHandle CHECK = handle(0);
        private static final MethodHandle MASK = handle(1);
        private static final MethodHandle WRITE = handle(2);

        private static MethodHandle handle(int index) {
            try {
                return MethodHandles.classDataAt(MethodHandles.lookup(), "_", MethodHandle.class, index);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public void check(Object record) throws Throwable {
            CHECK.invokeExact(record);
        }

        @Override
        public long mask(Object before, Object after) throws Throwable {
            return (long) MASK.invokeExact(before, after);
        }

        @Override
        public void write(long mask, Packer out, Object before, Object after) throws Throwable {
            WRITE.invokeExact(mask, out, before, after);
        }
    }
}
