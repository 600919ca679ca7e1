package io.tickwire.ecs;

/** A type whose values need no copying or rounding. */
record PlainType(Class<? extends Record> javaType, boolean isListed) implements ComponentType {
    @Override
    public Record freeze(Record value) {
        return value;
    }

    @Override
    public boolean same(Record a, Record b) {
        return a.equals(b);
    }
}
