package io.tickwire.schema.codec;

import io.tickwire.schema.Hash;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Replicated;
import io.tickwire.schema.Schema;
import io.tickwire.schema.Wire;
import io.tickwire.schema.WireException;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The codec that is built at start-up from a record's components, so a game's build needs no processor. */
final class RecordCodec implements Codec {

    // Each codec defines classes, which the JIT then compiles anew, so all rooms and clients share them.
    private static final ClassValue<RecordCodec> ROUNDING = cache(false);
    private static final ClassValue<RecordCodec> EXACT = cache(true);

    private final Class<? extends Record> javaType;
    private final RecordBinding binding;
    private final FieldAccess[] fields;
    private final FieldChanges changes;
    private final Schema.Type type;
    private final Replicated.To audience;

    private RecordCodec(Class<? extends Record> javaType, RecordBinding binding) {
        this.javaType = javaType;
        this.binding = binding;
        fields = binding.fields;
        changes = binding.changes;
        type = new Schema.Type(idOf(javaType, binding.type().name()), binding.type());
        Replicated replicated = javaType.getAnnotation(Replicated.class);
        audience = replicated == null ? Replicated.To.NOBODY : replicated.to();
    }

    static RecordCodec of(Class<? extends Record> type, boolean exact) {
        if (!type.isRecord()) {
            throw new IllegalArgumentException(type.getName() + " is not a record");
        }
        try {
            return (exact ? EXACT : ROUNDING).get(type);
        } catch (WireException e) {
            throw new IllegalArgumentException(e.within(type.getSimpleName()).getMessage(), e);
        }
    }

    private static ClassValue<RecordCodec> cache(boolean exact) {
        return new ClassValue<>() {
            @Override
            protected RecordCodec computeValue(Class<?> type) {
                return new RecordCodec(type.asSubclass(Record.class), new FieldTypes(exact).record(type));
            }
        };
    }

    private static int idOf(Class<?> type, String name) {
        Wire wire = type.getAnnotation(Wire.class);
        if (wire == null || wire.id() == -1) {
            return Hash.value(Hash.SEED, name) & Schema.Type.MAX_ID;
        }
        if (wire.id() < 0 || wire.id() > Schema.Type.MAX_ID) {
            throw new WireException("a type id is from 0 to " + Schema.Type.MAX_ID + ", not " + wire.id());
        }
        return wire.id();
    }

    @Override
    public Class<? extends Record> javaType() {
        return javaType;
    }

    @Override
    public Schema.Type type() {
        return type;
    }

    @Override
    public Replicated.To audience() {
        return audience;
    }

    @Override
    public Record freeze(Record value) {
        try {
            return (Record) binding.freeze(value);
        } catch (WireException e) {
            throw new IllegalArgumentException(e.within(type.name()).getMessage(), e);
        }
    }

    @Override
    public List<Object> toWire(Record value) {
        try {
            return binding.toWire(value);
        } catch (WireException e) {
            throw e.within(type.name());
        }
    }

    @Override
    public Record fromWire(Object wire) {
        return (Record) binding.fromWire(wire);
    }

    @Override
    public Optional<ToDoubleFunction<Record>> number(String name) {
        return Stream.of(fields)
                .filter(field -> field.name.equals(name) && field.isNumber())
                .findFirst()
                .map(field -> value -> ((Number) Binding.present(field.get(value))).doubleValue());
    }

    @Override
    public boolean same(Record a, Record b) {
        return changedFields(a, b) == 0;
    }

    @Override
    public long changedFields(Record before, Record after) {
        try {
            return changes.mask(before, after);
        } catch (WireException e) {
            throw e.within(type.name());
        }
    }

    @Override
    public void writeFields(Record value, Packer out) {
        try {
            for (FieldAccess field : fields) {
                field.write(value, out);
            }
        } catch (WireException e) {
            throw e.within(type.name());
        }
    }

    @Override
    public int hash(int hash, Record value) {
        int result = Hash.word(hash, fields.length);
        for (FieldAccess field : fields) {
            result = field.hash(result, value);
        }
        return result;
    }

    @Override
    public void writeChanges(Record before, Record after, long mask, Packer out) {
        changes.write(before, after, mask, out);
    }
}
