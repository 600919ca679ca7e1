package io.tickwire.schema;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Reads, compares and writes one field of a record. Numbers, which most changes are made of, are never boxed. */
final class FieldAccess {
    private enum Path {
        STEPPED,
        WHOLE,
        BOXED
    }

    final String name;
    final Binding binding;
    private final Class<?> javaType;
    private final Path path;
    private final MethodHandle boxed;
    private final MethodHandle unboxed;

    FieldAccess(String name, Binding binding, MethodHandle getter) {
        this.name = name;
        this.binding = binding;
        javaType = getter.type().wrap().returnType();
        boxed = getter.asType(MethodType.methodType(Object.class, Object.class));
        if (binding.type() instanceof WireType.Stepped) {
            path = Path.STEPPED;
            unboxed = getter.asType(MethodType.methodType(double.class, Object.class));
        } else if (binding.type() instanceof WireType.Whole
                && getter.type().returnType().isPrimitive()) {
            path = Path.WHOLE;
            unboxed = getter.asType(MethodType.methodType(long.class, Object.class));
        } else {
            path = Path.BOXED;
            unboxed = boxed;
        }
    }

    boolean isNumber() {
        return Number.class.isAssignableFrom(javaType);
    }

    @Nullable
    Object get(Object record) {
        try {
            return (Object) boxed.invokeExact(record);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    Object wire(Object record) {
        try {
            return binding.toWire(Binding.present(get(record)));
        } catch (WireException e) {
            throw e.within(name);
        }
    }

    /** What freezing comes to for a primitive. */
    void checkSteps(Object record) {
        if (path == Path.STEPPED) {
            number(record);
        }
    }

    boolean differs(Object a, Object b) {
        if (path != Path.BOXED) {
            return number(a) != number(b);
        }
        return get(a) != get(b) && !wire(a).equals(wire(b));
    }

    void write(Object record, Packer out) {
        if (path == Path.BOXED) {
            binding.type().write(wire(record), out);
        } else {
            out.integer(number(record));
        }
    }

    void writeChange(Object before, Object after, Packer out) {
        if (path == Path.STEPPED) {
            out.integer(number(after) - number(before));
        } else {
            write(after, out);
        }
    }

    private long number(Object record) {
        try {
            return path == Path.WHOLE
                    ? (long) unboxed.invokeExact(record)
                    : ((WireType.Stepped) binding.type()).steps((double) unboxed.invokeExact(record));
        } catch (WireException e) {
            throw e.within(name);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
