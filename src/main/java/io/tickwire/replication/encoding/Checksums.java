package io.tickwire.replication.encoding;

import io.tickwire.Internal;
import io.tickwire.schema.Hash;
import io.tickwire.schema.codec.Codec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A view's checksum is the sum of these terms, so neither side has to visit it in any order. */
@Internal
public final class Checksums {
    private Checksums() {}

    public static int link(long id, long parent) {
        return Hash.wide(Hash.word(Hash.wide(Hash.SEED, id), -1), parent);
    }

    public static int component(long id, int typeId, List<Object> fields) {
        return Hash.word(Hash.value(start(id, typeId), fields), 0);
    }

    /** An absent component adds nothing. */
    public static int component(long id, Codec codec, @Nullable Record value) {
        return value == null ? 0 : Hash.word(codec.hash(start(id, codec.typeId()), value), 0);
    }

    private static int start(long id, int typeId) {
        return Hash.word(Hash.wide(Hash.SEED, id), typeId);
    }
}
