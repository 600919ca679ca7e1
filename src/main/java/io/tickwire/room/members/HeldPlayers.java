package io.tickwire.room.members;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.room.context.SaveEffect;
import io.tickwire.room.world.SaveEffects;
import io.tickwire.room.world.SyncMode;
import io.tickwire.save.SavedPlayer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The players whose data this room holds. It is on their entities, and goes to the store with each save that finds it changed. */
@Internal
public final class HeldPlayers {
    /** One player's data at one capture. */
    public static final class Captured {
        private final Held held;
        private final long version;
        private final List<Record> values;
        private final Set<Class<? extends Record>> replaced;

        private Captured(Held held) {
            this.held = held;
            version = held.version;
            values = held.values;
            replaced = Set.copyOf(held.everHad);
        }

        /** Empty if the store has it. For the writer's thread. */
        public Optional<SaveEffect> unwritten(Rules rules) {
            return version > held.writtenVersion ? Optional.of(put(held, values, replaced, rules)) : Optional.empty();
        }

        public void written() {
            held.writtenVersion = version;
        }
    }

    private static final class Held {
        final String playerId;
        final long token;

        /** A component that the player never had here is left alone in the store. */
        final Set<Class<? extends Record>> everHad = new HashSet<>();

        /** As of the last capture. */
        List<Record> values = List.of();

        long version;
        volatile long writtenVersion;

        Held(String playerId, long token) {
            this.playerId = playerId;
            this.token = token;
        }

        void note(List<Record> present) {
            values = present;
            present.forEach(value -> everHad.add(value.getClass()));
        }
    }

    private final Rules rules;
    private final World world;
    private final SaveEffects effects;
    private final Map<Entity, Held> byEntity = new LinkedHashMap<>();

    public HeldPlayers(Rules rules, SyncMode mode, SaveEffects effects) {
        this.rules = rules;
        world = mode.world();
        this.effects = effects;
        if (isUsed()) {
            mode.onDestroy(this::destroying);
        }
    }

    public boolean isUsed() {
        return !rules.persistence().playerData().isEmpty();
    }

    /** 0 if the room does not hold that player's data. */
    public long tokenOf(Entity player) {
        Held held = byEntity.get(player);
        return held == null ? 0 : held.token;
    }

    /** By player id. */
    public Map<String, Long> tokens() {
        return byEntity.values().stream().collect(Collectors.toMap(held -> held.playerId, held -> held.token));
    }

    public List<Captured> capture() {
        List<Captured> all = new ArrayList<>();
        byEntity.forEach((player, held) -> {
            if (world.exists(player)) {
                noteChanges(player, held);
                all.add(new Captured(held));
            }
        });
        return all;
    }

    /** @param stored what the store has of the player */
    void hold(Entity player, String playerId, long token, List<Record> stored) {
        Held held = new Held(playerId, token);
        held.note(stored);
        byEntity.put(player, held);
    }

    /** The player's entity has been destroyed for good, which has released them. */
    void forget(Entity player) {
        byEntity.remove(player);
    }

    void release(String playerId, long token) {
        effects.add(new SaveEffect.ReleasePlayer(playerId, token));
    }

    List<Record> dataOf(Entity player) {
        return rules.persistence().playerData().stream()
                .<Record>flatMap(type -> world.find(player, type).stream())
                .toList();
    }

    /** However the entity goes, by a leave or at the game's hand, its last data is saved with the tick. */
    private void destroying(long id) {
        Entity player = new Entity(id);
        Held held = byEntity.get(player);
        if (held != null) {
            noteChanges(player, held);
            if (held.version > held.writtenVersion) {
                effects.add(put(held, held.values, held.everHad, rules));
            }
            release(held.playerId, held.token);
        }
    }

    private void noteChanges(Entity player, Held held) {
        List<Record> present = dataOf(player);
        if (present.size() != held.values.size() || !held.values.containsAll(present)) {
            held.note(present);
            held.version++;
        }
    }

    private static SaveEffect put(Held held, List<Record> values, Set<Class<? extends Record>> replaced, Rules rules) {
        return new SaveEffect.PutPlayer(
                held.playerId,
                held.token,
                rules.savedTypes().namesLeadingTo(replaced),
                SavedPlayer.write(values, rules));
    }
}
