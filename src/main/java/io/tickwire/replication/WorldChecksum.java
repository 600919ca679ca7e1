package io.tickwire.replication;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.TypeCatalog;
import io.tickwire.game.World;
import io.tickwire.replication.encoding.Checksums;
import io.tickwire.schema.codec.Codec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The checksum of a whole world, brought up to date from the snapshot at which it was last asked for. An entity that
 * changes on every tick is hashed only then, and since the change logs have no part in it, it shows what they lose.
 */
final class WorldChecksum {
    private final World world;
    private final List<TypeCatalog.Sent> types;
    private @Nullable Snapshot summed;
    private int sum;

    WorldChecksum(World world, List<TypeCatalog.Sent> types) {
        this.world = world;
        this.types = types;
    }

    int current() {
        Snapshot now = world.snapshot();
        now.linksSince(summed, (id, before, after) -> sum += link(id, after) - link(id, before));
        for (TypeCatalog.Sent type : types) {
            Codec codec = type.codec();
            now.componentsSince(summed, codec.javaType(), (id, before, after) -> {
                sum -= Checksums.component(id, codec, (Record) before);
                sum += Checksums.component(id, codec, (Record) after);
            });
        }
        summed = now;
        return sum;
    }

    /** Lets go of the snapshot, which keeps old values alive. */
    void forget() {
        summed = null;
        sum = 0;
    }

    private static int link(long id, @Nullable Object parent) {
        return parent instanceof Entity entity ? Checksums.link(id, entity.id()) : 0;
    }
}
