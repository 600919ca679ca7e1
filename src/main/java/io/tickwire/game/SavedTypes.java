package io.tickwire.game;

import io.tickwire.Internal;
import io.tickwire.schema.Codec;
import io.tickwire.schema.Outline;
import io.tickwire.schema.Packer;
import io.tickwire.schema.WireException;
import io.tickwire.schema.WireType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** The records that a saved world may hold: this build's components and effects, and the old ones that it migrates. */
@Internal
public final class SavedTypes {
    /** A record type with a codec that keeps every digit. */
    record Version(Codec codec, Outline outline) {
        static Version of(Codec codec) {
            Outline outline = Outline.of(codec.type().struct());
            return outline.rounds() ? of(Codec.exact(codec.javaType())) : new Version(codec, outline);
        }

        String name() {
            return codec.type().name();
        }
    }

    private final Map<Class<?>, Codec> codecs = new HashMap<>();
    private final Map<String, Version> current = new TreeMap<>();
    private final List<Version> old = new ArrayList<>();
    private final Set<Class<?>> components = new HashSet<>();
    private final Set<Class<?>> effects;
    private final Map<Class<?>, List<Migration>> migrations = new HashMap<>();
    private final byte[] schema;
    private final long fingerprint;

    SavedTypes(Catalog catalog, Set<Class<? extends Record>> effects, List<Migration> declared) {
        this.effects = Set.copyOf(effects);
        catalog.components().forEach(codec -> components.add(codec.javaType()));
        Stream.concat(components.stream(), this.effects.stream()).distinct().forEach(type -> {
            Version version = Version.of(catalog.codec(type));
            codecs.put(type, version.codec);
            current.put(version.name(), version);
        });
        schema = new Packer()
                .tree(current.values().stream()
                        .map(version -> version.codec.type().toTree())
                        .toList())
                .toBytes();
        fingerprint = fingerprint(current.values().stream()
                .map(version -> List.of(
                        version.codec.type().toTree(),
                        components.contains(version.codec.javaType()),
                        this.effects.contains(version.codec.javaType())))
                .toList());
        declared.forEach(this::add);
        migrations.keySet().forEach(this::checkEnds);
    }

    /** Equal in two builds only if each loads whatever the other saves. */
    public long fingerprint() {
        return fingerprint;
    }

    private static long fingerprint(Object tree) {
        return UUID.nameUUIDFromBytes(new Packer().tree(tree).toBytes()).getLeastSignificantBits();
    }

    /** The list of this build's types, packed once since every save begins with it. */
    void writeSchema(Packer out) {
        out.raw(schema);
    }

    Codec codec(Class<?> type) {
        return Objects.requireNonNull(codecs.get(type));
    }

    boolean isComponent(Record value) {
        return components.contains(value.getClass());
    }

    boolean isEffect(Record value) {
        return effects.contains(value.getClass());
    }

    /** The record that a stored type is read as, or nothing if the game has dropped it. */
    Optional<Version> readerOf(WireType.Struct stored) {
        Outline outline = Outline.of(stored);
        Optional<Version> present = Optional.ofNullable(current.get(stored.name()));
        if (present.filter(version -> version.outline.covers(outline)).isPresent()) {
            return present;
        }
        List<Version> namesakes = old.stream()
                .filter(version -> version.name().equals(stored.name()))
                .toList();
        Optional<Version> migrated = namesakes.stream()
                .filter(version -> version.outline.covers(outline))
                .min(Comparator.comparingInt(
                        version -> version.outline.constants().size()));
        if (migrated.isPresent()) {
            return migrated;
        }
        // Matching by name would throw away what the author has shown to be worth converting.
        int lost =
                present.map(version -> outline.beyond(version.outline).size()).orElse(Integer.MAX_VALUE);
        for (Version version : namesakes) {
            if (outline.beyond(version.outline).size() < lost) {
                throw new WireException(stored.name() + " was saved as " + outline.fields() + ", which is close to "
                        + version.codec.javaType().getSimpleName() + " but not the same; add a migration for it");
            }
        }
        return present;
    }

    /** What a record becomes in this build: itself, unless it is an old one. */
    List<Record> migrate(Record value) {
        List<Migration> steps = migrations.get(value.getClass());
        return steps == null
                ? List.of(value)
                : steps.stream()
                        .flatMap(step -> migrate(step.apply(value)).stream())
                        .toList();
    }

    private void add(Migration migration) {
        if (!migrations.containsKey(migration.old())) {
            Version version = Version.of(Codec.exact(migration.old()));
            Version present = current.get(version.name());
            if (present != null && present.outline.covers(version.outline)) {
                throw new IllegalArgumentException(
                        migration + " would never apply: a save cannot tell its old record from "
                                + present.codec.javaType().getName()
                                + "; rename the field or the type whose meaning has changed");
            }
            for (Version other : old) {
                if (other.name().equals(version.name()) && other.outline.equals(version.outline)) {
                    throw new IllegalArgumentException(migration.old().getName() + " and "
                            + other.codec.javaType().getName() + " are old records with the same name and fields");
                }
            }
            old.add(version);
        }
        migrations.computeIfAbsent(migration.old(), type -> new ArrayList<>()).add(migration);
    }

    private void checkEnds(Class<?> start) {
        Set<Class<?>> reached = new HashSet<>(Set.of(start));
        follow(start, reached);
        if (reached.stream().filter(effects::contains).count() > 1) {
            throw new IllegalArgumentException(
                    "migrations split " + start.getName() + " into several effects, but a timer has one");
        }
    }

    private void follow(Class<?> from, Set<Class<?>> reached) {
        for (Migration step : migrations.getOrDefault(from, List.of())) {
            if (!reached.add(step.next())) {
                throw new IllegalArgumentException(step + " closes a circle or is a second way to "
                        + step.next().getName());
            }
            if (!codecs.containsKey(step.next()) && !migrations.containsKey(step.next())) {
                throw new IllegalArgumentException(
                        step + " leads nowhere: " + step.next().getName()
                                + " is not a component, an effect or the old record of another migration");
            }
            follow(step.next(), reached);
        }
    }
}
