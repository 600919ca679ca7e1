package io.tickwire.netcode;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityStore;
import io.tickwire.ecs.EntityView;
import io.tickwire.protocol.ServerMessage;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Runs the player's own entities ahead of the replica, and replays their inputs when the server disagrees. */
final class Predictor {
    private record Key(Prediction rule, Entity entity) {}

    /** An input that leaned in at full speed would have to slow down once its tick came. */
    private static final double ANTICIPATION = 0.5;

    private final NetcodeSettings settings;
    private final EntityView replica;
    private final ServerMessage.Welcome welcome;
    private final double dt;
    private final Map<Key, PredictionTrack> tracks = new LinkedHashMap<>();
    private final Set<Entity> destroyed = new HashSet<>();
    private final NavigableMap<Long, Record> inputs = new TreeMap<>();
    private double position;

    Predictor(NetcodeSettings settings, ServerMessage.Welcome welcome) {
        this.settings = settings;
        this.welcome = welcome;
        replica = settings.replica;
        dt = 1.0 / welcome.tickRate();
    }

    /** The input that the server goes on with until the first stamped one. */
    void assume(Record input) {
        inputs.put(0L, input);
    }

    void step(long tick, Record input) {
        inputs.put(tick, input);
        tracks.values().forEach(track -> track.stepTo(tick, this::inputAt, replica));
    }

    void moveTo(double next) {
        position = next;
    }

    void jumpTo(double next) {
        long tick = (long) next;
        inputs.tailMap(tick, false).clear();
        for (PredictionTrack track : tracks.values()) {
            Record before = track.blended(position);
            track.forgetAfter(tick);
            track.stepTo(tick, this::inputAt, replica);
            track.smooth(before, track.blended(next));
        }
        position = next;
    }

    /** The replica is at the end of this tick. Returns what was predicted wrongly, if anything. */
    Optional<String> acknowledge(long tick) {
        tracks.keySet().stream()
                .map(Key::entity)
                .filter(entity -> !replica.exists(entity))
                .forEach(destroyed::add);
        tracks.keySet().removeIf(key -> !covers(key.rule, key.entity));
        Optional<String> first = Optional.empty();
        for (Prediction rule : settings.rules.predictions.values()) {
            for (Entity entity : replica.query(rule.type).entities()) {
                if (covers(rule, entity)) {
                    Optional<String> mismatch = reconcile(new Key(rule, entity), tick);
                    first = first.or(() -> mismatch);
                }
            }
        }
        Long inForce = inputs.floorKey(tick);
        if (inForce != null) {
            inputs.headMap(inForce).clear();
        }
        return first;
    }

    void decay(double seconds) {
        tracks.values().forEach(track -> track.decay(seconds));
    }

    void anticipate(Record input, double seconds) {
        Record former = inputAt((long) position);
        if (!input.equals(former)) {
            double share = ANTICIPATION * Math.min(1, seconds / dt);
            tracks.values().forEach(track -> track.anticipate(former, input, share, replica));
        }
    }

    /** Writes the values of the newest predicted tick into a copy of the replica. */
    void writeNewest(EntityStore world) {
        tracks.values().stream()
                .filter(track -> world.exists(track.entity))
                .forEach(track -> world.set(track.entity, track.newest()));
    }

    void paint(EntityStore frame) {
        // The render tick still has them, back where they were a round trip ago.
        destroyed.stream().filter(entity -> !replica.exists(entity)).forEach(frame::destroy);
        for (PredictionTrack track : tracks.values()) {
            if (replica.exists(track.entity)) {
                if (!frame.exists(track.entity)) {
                    frame.spawnAs(track.entity);
                    replica.components(track.entity).forEach(component -> frame.set(track.entity, component));
                    replica.parent(track.entity)
                            .filter(frame::exists)
                            .ifPresent(parent -> frame.attach(track.entity, parent));
                }
                frame.set(track.entity, track.shown(position));
            }
        }
    }

    void forgetUnless(Predicate<Entity> stillShown) {
        destroyed.removeIf(stillShown.negate());
    }

    private Optional<String> reconcile(Key key, long tick) {
        Record actual = replica.get(key.entity, key.rule.type);
        PredictionTrack track = tracks.get(key);
        if (track == null) {
            track = new PredictionTrack(key.rule, welcome.player(), key.entity, dt, tick, actual);
            tracks.put(key, track);
            track.stepTo((long) position, this::inputAt, replica);
            return Optional.empty();
        }
        Record predicted = track.predictedFor(tick);
        Optional<String> mismatch = Optional.ofNullable(predicted)
                .flatMap(value -> welcome.schema().components().stream()
                        .filter(remote -> remote.name().equals(key.rule.blendable.name()))
                        .findFirst()
                        .flatMap(remote -> key.rule.blendable.mismatch(value, actual, remote.struct())));
        if (predicted == null || mismatch.isPresent()) {
            Record before = track.blended(position);
            track.restart(tick, actual);
            track.stepTo((long) position, this::inputAt, replica);
            track.smooth(before, track.blended(position));
        }
        track.forgetBefore(tick - 1);
        return mismatch;
    }

    private boolean covers(Prediction rule, Entity entity) {
        return replica.has(entity, rule.type)
                && settings.owns(welcome.player(), entity)
                && rule.required.stream().allMatch(type -> replica.has(entity, type));
    }

    /** Like the server, it repeats the last input for a tick that has none. */
    private Record inputAt(long tick) {
        return Objects.requireNonNullElse(inputs.floorEntry(tick), inputs.firstEntry())
                .getValue();
    }
}
