package io.tickwire.save;

import io.tickwire.ecs.Entity;
import io.tickwire.game.TimerQueue;
import io.tickwire.schema.Schema;
import io.tickwire.schema.Unpacker;
import io.tickwire.schema.WireException;
import io.tickwire.schema.WireType;
import io.tickwire.schema.evolution.SavedSchema;
import io.tickwire.schema.evolution.StoredRecord;
import io.tickwire.simulation.WorldImage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The rows of a saved world in the types of the build that saved it, with the changes that followed laid over them. */
final class SavedRows {
    /** In changes alone: that entity is gone. */
    static final long NO_ENTITY = -1;

    /** In changes alone: that timer, alarm or deferred effect is gone. */
    static final long NO_TIMER = -2;

    record Row(long kind, long id, long third, List<StoredRecord> records) {}

    private final Map<Long, WireType.Struct> types = new HashMap<>();
    private final Map<Long, Row> entities = new TreeMap<>();
    private final Map<Long, Row> timers = new TreeMap<>();
    private List<Object> header = List.of();

    SavedRows(SavedSchema schema) {
        schema.types().forEach(type -> types.put((long) type.id(), type.struct()));
        if (schema.types().stream().map(Schema.Type::name).distinct().count() < types.size()) {
            throw new WireException("two types in the save's schema have the same name");
        }
    }

    List<Object> header() {
        return header;
    }

    /** The entities and then the timers, each by id. */
    List<Row> rows() {
        return Stream.concat(entities.values().stream(), timers.values().stream())
                .toList();
    }

    /** Reads a header and rows, to the end of the bytes. */
    void read(Unpacker in, boolean changes) {
        header = readHeader(in);
        while (!in.tryNil()) {
            long kind = in.integer(changes ? NO_TIMER : WorldImage.ENTITY, WorldImage.ALARM);
            long id = in.integer(0, Entity.MAX_ID);
            Map<Long, Row> rows = Math.abs(kind) == WorldImage.ENTITY ? entities : timers;
            if (kind < 0) {
                rows.remove(id);
            } else if (kind == WorldImage.HEADER
                    || (rows.put(id, new Row(kind, id, in.integer(0, Entity.MAX_ID), readRecords(in))) != null
                            && !changes)) {
                throw new WireException("the saved world has a row twice");
            }
            if (timers.size() > 2 * TimerQueue.MAX_SIZE) {
                break;
            }
        }
        if (timers.size() > TimerQueue.MAX_SIZE) {
            throw new WireException("a world holds at most " + TimerQueue.MAX_SIZE + " timers and deferred effects");
        }
        in.expectEnd();
    }

    private List<StoredRecord> readRecords(Unpacker in) {
        List<StoredRecord> row = new ArrayList<>();
        while (!in.tryNil()) {
            long id = in.integer();
            WireType.Struct struct = types.get(id);
            if (struct == null) {
                throw new WireException("type id " + id + " is not in the save's schema");
            }
            try {
                row.add(new StoredRecord(struct, struct.readFields(in)));
            } catch (WireException e) {
                throw e.within(struct.name());
            }
        }
        return row;
    }

    private static List<Object> readHeader(Unpacker in) {
        if (in.array() != 5 || in.integer() != WorldImage.HEADER) {
            throw new WireException("the saved world has no header");
        }
        long tick = SavedWorld.counted("tick", in.integer());
        long nextEntity = in.integer(1, Entity.MAX_ID + 1);
        long dice = in.integer();
        return List.of(
                WorldImage.HEADER, tick, nextEntity, dice, SavedWorld.counted("timers", in.integer(1, Long.MAX_VALUE)));
    }
}
