package io.tickwire.save;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Rules;
import io.tickwire.game.TimerQueue;
import io.tickwire.game.World;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Tree;
import io.tickwire.schema.Unpacker;
import io.tickwire.schema.WireException;
import io.tickwire.schema.codec.Codec;
import io.tickwire.schema.evolution.SavedSchema;
import io.tickwire.schema.evolution.SavedTypes;
import io.tickwire.simulation.WorldImage;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * A whole world as bytes that a later build of the game can load. They are the rows of a {@link WorldImage} with exact
 * values, as a run of MessagePack values. Whoever stores them adds a format version and a checksum.
 *
 * <pre>
 * schema, tick rate, empty timeout, header row, row..., nil
 * row:    kind, id, parent or due tick, record..., nil
 * record: type id, field...
 * </pre>
 */
@Internal
public final class SavedWorld {
    private static final System.Logger LOG = System.getLogger(SavedWorld.class.getName());

    /** Half of what a message can carry, so that a counter which is loaded has room to go on. */
    private static final long MAX_COUNT = 1L << 52;

    private SavedWorld() {}

    /** Returns the value of a stored counter, or throws a {@link WireException} if no room can have come to it. */
    public static long counted(String what, long value) {
        if (value < 0 || value > MAX_COUNT) {
            throw new WireException("no room has counted to " + value + " for its " + what);
        }
        return value;
    }

    /** Safe on any thread. */
    public static byte[] write(Snapshot world, Rules rules) {
        SavedTypes types = rules.savedTypes();
        Packer out = Packer.forSave();
        types.writeSchema(out);
        out.integer(rules.tickRate())
                .integer(rules.timeouts().empty().toMillis())
                .tree(WorldImage.header(world));
        WorldImage.walk(world, (kind, id, third, records) -> {
            out.integer(kind).integer(id).integer(third);
            for (Record value : records) {
                Codec codec = types.codec(value.getClass());
                codec.writeFields(value, out.integer(codec.typeId()));
            }
            out.nil();
        });
        return out.nil().toBytes();
    }

    /**
     * Fills a world that nothing has happened to yet.
     *
     * @return what this build's tick rate and timeouts make of the other ticks that were saved with it
     * @throws WireException naming the cause, or all that would be lost, after which the world is of no use
     */
    public static Retiming read(byte[] saved, World into, Rules rules) {
        Unpacker in = Unpacker.forSave(saved);
        Tree schema = new Tree(in.tree());
        SavedRecords records = new SavedRecords(SavedSchema.fromTree(schema), rules.savedTypes());
        int savedRate = (int) in.integer(1, Integer.MAX_VALUE);
        long emptyMillis = rules.timeouts().empty().toMillis();
        long longer = SavedSchema.isVersion1(schema) ? 0 : Math.max(0, emptyMillis - in.integer(0, Long.MAX_VALUE));
        List<Object> image = new ArrayList<>();
        image.add(readHeader(in));
        Retiming retiming = new Retiming(
                WorldImage.tickOf(image), savedRate, rules.tickRate(), into.ticks(Duration.ofMillis(longer)));
        readRows(in, records, retiming, image);
        in.expectEnd();
        records.requireWhole();
        try {
            WorldImage.fill(image, into, value -> (Record) value);
        } catch (IllegalArgumentException | NoSuchElementException e) {
            throw new WireException("the saved world cannot be rebuilt: " + e.getMessage());
        }
        if (!records.dropped().isEmpty()) {
            LOG.log(
                    Level.INFO,
                    "Dropped from a saved room, as the game declares: " + String.join(", ", records.dropped()));
        }
        return retiming;
    }

    private static void readRows(Unpacker in, SavedRecords records, Retiming retiming, List<Object> image) {
        int waiting = 0;
        while (!in.tryNil()) {
            long kind = in.integer(WorldImage.ENTITY, WorldImage.SPAWN);
            long id = in.integer(0, Entity.MAX_ID);
            long third = in.integer(0, Entity.MAX_ID);
            if (kind != WorldImage.ENTITY && ++waiting > TimerQueue.MAX_SIZE) {
                throw new WireException(
                        "a world holds at most " + TimerQueue.MAX_SIZE + " timers and deferred effects");
            }
            boolean effect = kind == WorldImage.EFFECT;
            List<Record> values =
                    effect ? records.readEffect(in) : records.readComponents(in, kind == WorldImage.ENTITY && id == 0);
            if (!effect || !values.isEmpty()) {
                List<Object> row = new ArrayList<>(List.of(kind, id, effect ? retiming.deadline(third) : third));
                values.forEach(value -> row.add(retiming.component(value)));
                image.add(row);
            }
        }
    }

    private static List<Object> readHeader(Unpacker in) {
        if (in.array() != 5 || in.integer() != WorldImage.HEADER) {
            throw new WireException("the saved world has no header");
        }
        long tick = counted("tick", in.integer());
        long nextEntity = in.integer(1, Entity.MAX_ID + 1);
        long dice = in.integer();
        return List.of(WorldImage.HEADER, tick, nextEntity, dice, counted("timers", in.integer(1, Long.MAX_VALUE)));
    }
}
