package io.tickwire.client;

import io.tickwire.schema.Codec;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Precision;
import io.tickwire.schema.Schema;
import io.tickwire.schema.Translation;
import io.tickwire.schema.Unpacker;
import io.tickwire.schema.WireException;
import java.util.HashMap;
import java.util.Map;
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

    byte[] write(Schema.Type remote, Record value) {
        Codec codec = codec(value.getClass());
        UnaryOperator<Object> translation = writers.computeIfAbsent(
                new Pair(remote, value.getClass()),
                pair -> Translation.between(codec.type().struct(), remote.struct()));
        Packer out = new Packer();
        remote.struct().write(translation.apply(codec.toWire(value)), out);
        return out.toBytes();
    }
}
