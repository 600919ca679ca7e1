package io.tickwire.client;

import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Codec;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Precision;
import io.tickwire.schema.Schema;
import io.tickwire.schema.Translation;
import io.tickwire.schema.Unpacker;
import io.tickwire.schema.WireException;
import io.tickwire.schema.WireType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Translates between a game's own records and a server's schema, by name. Mismatches are {@link WireException}s. */
final class Dialect {
    private record Pair(Schema.Type remote, Class<? extends Record> local) {}

    private final Map<Class<? extends Record>, Codec> codecs = new HashMap<>();
    private final Map<Pair, Function<Object, Record>> readers = new HashMap<>();
    private final Map<Pair, UnaryOperator<Object>> writers = new HashMap<>();

    /** Exact, so that the client's records need no {@link Precision} of their own. */
    Codec codec(Class<? extends Record> type) {
        return codecs.computeIfAbsent(type, Codec::exact);
    }

    String name(Class<? extends Record> type) {
        return codec(type).type().name();
    }

    /** From the server's wire values to a local record. */
    Function<Object, Record> reader(Schema.Type remote, Class<? extends Record> local) {
        return readers.computeIfAbsent(
                new Pair(remote, local),
                pair -> Translation.between(remote.struct(), codec(local).type().struct())
                        .andThen(codec(local)::fromWire));
    }

    Record read(Schema.Type remote, Class<? extends Record> local, byte[] bytes) {
        return reader(remote, local).apply(remote.struct().read(new Unpacker(bytes)));
    }

    /** The room's input type, if the local one is that. */
    Schema.Type input(Optional<Schema.Type> remote, Class<? extends Record> local) {
        return remote.filter(type -> type.name().equals(name(local)))
                .orElseThrow(() -> new WireException(name(local) + " is not this room's input"));
    }

    byte[] write(Schema.Type remote, Record value) {
        return write(remote, value, List.of());
    }

    /** Fields are clamped to their bounds. */
    byte[] write(Schema.Type remote, Record value, List<ServerMessage.Bound> bounds) {
        Codec codec = codec(value.getClass());
        UnaryOperator<Object> translation = writers.computeIfAbsent(
                new Pair(remote, value.getClass()),
                pair -> Translation.between(codec.type().struct(), remote.struct()));
        List<Object> fields = new ArrayList<>(WireType.items(translation.apply(codec.toWire(value))));
        for (ServerMessage.Bound bound : bounds) {
            for (int i = 0; i < fields.size(); i++) {
                if (remote.struct().fields().get(i).name().equals(bound.field())) {
                    fields.set(i, clamp(fields.get(i), bound));
                }
            }
        }
        Packer out = new Packer();
        remote.struct().write(fields, out);
        return out.toBytes();
    }

    private static Object clamp(Object wire, ServerMessage.Bound bound) {
        if (wire instanceof Long whole) {
            return Math.max((long) Math.ceil(bound.min()), Math.min((long) Math.floor(bound.max()), whole));
        } else if (wire instanceof Float single) {
            return (float) Math.max(bound.min(), Math.min(bound.max(), single));
        } else if (wire instanceof Double number) {
            return Math.max(bound.min(), Math.min(bound.max(), number));
        }
        return wire;
    }
}
