package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.TypeCatalog;
import io.tickwire.recording.Recording.Row;
import io.tickwire.schema.WireValues;
import io.tickwire.schema.codec.Codec;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A world, or one client's view of it, captured on the room's thread and made readable on any other. */
@Internal
public final class WorldDump {

    private final RoomStatus status;
    private final Snapshot snapshot;
    private final @Nullable Map<Entity, List<Record>> view;
    private final TypeCatalog catalog;
    private final Map<Class<?>, Codec> codecs = new HashMap<>();

    /** With no view it shows everything, server-only components and unrounded numbers too. */
    WorldDump(RoomStatus status, Snapshot snapshot, @Nullable Map<Entity, List<Record>> view, TypeCatalog catalog) {
        this.status = status;
        this.snapshot = snapshot;
        this.view = view;
        this.catalog = catalog;
    }

    public RoomStatus status() {
        return status;
    }

    public Map<String, Object> singletons() {
        return components(Entity.WORLD);
    }

    public List<Row> entities() {
        return (view == null ? snapshot.entities() : view.keySet())
                .stream()
                        .filter(entity -> entity.id() != 0)
                        .map(entity -> new Row(
                                entity.id(),
                                snapshot.parent(entity).map(Entity::id).orElse(null),
                                components(entity)))
                        .toList();
    }

    private Map<String, Object> components(Entity entity) {
        if (codecs.isEmpty()) {
            catalog.components()
                    .forEach(codec ->
                            codecs.put(codec.javaType(), view == null ? Codec.exact(codec.javaType()) : codec));
        }
        Map<String, Object> components = new LinkedHashMap<>();
        for (Record value : view == null ? snapshot.components(entity) : view.getOrDefault(entity, List.of())) {
            Codec codec = Objects.requireNonNull(codecs.get(value.getClass()));
            Object readable = WireValues.readable(codec.type().struct(), codec.toWire(value));
            components.put(codec.type().name(), Objects.requireNonNull(readable));
        }
        return components;
    }
}
