package io.tickwire.schema.codec;

import io.tickwire.Internal;
import io.tickwire.schema.Hash;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Precision;
import io.tickwire.schema.Replicated;
import io.tickwire.schema.Schema;
import io.tickwire.schema.Shape;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Turns the records of one type into bytes and wire values, and back. Safe for any thread. */
@Internal
public interface Codec extends Shape {
    /**
     * The codec for what is sent, which rounds {@link Precision} fields.
     *
     * @throws IllegalArgumentException naming the field, if the type cannot be supported
     */
    static Codec of(Class<? extends Record> type) {
        return RecordCodec.of(type, false);
    }

    /** A codec that keeps every digit. */
    static Codec exact(Class<? extends Record> type) {
        return RecordCodec.of(type, true);
    }

    Schema.Type type();

    Replicated.To audience();

    @Override
    default int typeId() {
        return type().id();
    }

    @Override
    default Record zero() {
        return fromWire(type().struct().zero());
    }

    /** Reads the numeric field of this name, if there is one. */
    Optional<ToDoubleFunction<Record>> number(String field);

    /** Writes every field, with no array around them. */
    void writeFields(Record value, Packer out);

    /** Names exactly the fields that differ on the wire. */
    @Override
    long changedFields(Record before, Record after);

    /** Writes the fields in the mask; those with a {@link Precision} go as differences in steps. */
    void writeChanges(Record before, Record after, long mask, Packer out);

    /** What {@link Hash#value} makes of the record's wire value, without building that. */
    int hash(int hash, Record value);

    /** The record as an array of its fields. */
    default byte[] encode(Record value) {
        Packer out = new Packer().array(type().struct().fields().size());
        writeFields(value, out);
        return out.toBytes();
    }
}
