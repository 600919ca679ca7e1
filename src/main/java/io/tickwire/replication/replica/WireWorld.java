package io.tickwire.replication.replica;

import io.tickwire.replication.encoding.Checksums;
import io.tickwire.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A world as wire values, which needs none of the game's classes. Row 0 holds the singletons. */
final class WireWorld {
    static final class Row {
        long parent;
        int children;
        final Map<Integer, List<Object>> components = new HashMap<>(4);
    }

    final Map<Long, Row> rows = new HashMap<>();
    final List<Schema.Type> types;
    final Map<Integer, Integer> placeById = new HashMap<>();

    WireWorld(List<Schema.Type> types) {
        this.types = types;
        for (int place = 0; place < types.size(); place++) {
            placeById.put(types.get(place).id(), place);
        }
        rows.put(0L, new Row());
    }

    Row row(long id) {
        return Objects.requireNonNull(rows.get(id));
    }

    /** Cannot fail on edits that a {@link ChangeReader} has checked against this world. */
    void apply(Edits edits) {
        for (Edits.Link link : edits.created()) {
            rows.put(link.id(), new Row());
            row(0).children++;
        }
        for (Edits.Value value : edits.values()) {
            row(value.id()).components.compute(value.type(), (type, before) -> value.fields());
        }
        edits.created().forEach(link -> move(link.id(), link.parent()));
        edits.reparented().forEach(link -> move(link.id(), link.parent()));
        edits.removed().forEach(removal -> row(row(removal.id()).parent).children--);
        edits.removed().forEach(removal -> rows.remove(removal.id()));
    }

    int checksum() {
        int sum = 0;
        for (Map.Entry<Long, Row> entry : rows.entrySet()) {
            long id = entry.getKey();
            sum += id == 0 ? 0 : Checksums.link(id, entry.getValue().parent);
            for (Map.Entry<Integer, List<Object>> component :
                    entry.getValue().components.entrySet()) {
                sum += Checksums.component(id, types.get(component.getKey()).id(), component.getValue());
            }
        }
        return sum;
    }

    private void move(long id, long parent) {
        Row row = row(id);
        row(row.parent).children--;
        row.parent = parent;
        row(parent).children++;
    }
}
