package io.tickwire.replication;

import io.tickwire.schema.Hash;
import java.util.List;

/** A view's checksum is the sum of these terms, so neither side has to visit it in any order. */
final class Checksums {
    private Checksums() {}

    static int link(long id, long parent) {
        return Hash.wide(Hash.word(Hash.wide(Hash.SEED, id), -1), parent);
    }

    static int component(long id, int typeId, List<Object> fields) {
        return Hash.word(Hash.value(Hash.word(Hash.wide(Hash.SEED, id), typeId), fields), 0);
    }
}
