package io.tickwire.testkit;

import io.tickwire.netcode.LockstepSimulation;
import io.tickwire.schema.Shapes;
import io.tickwire.schema.WireType;
import io.tickwire.simulation.WorldImage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a frame left behind, as plain values, which compare equal across builds of a game. */
record Trace(List<Object> image, List<Object> events) {
    static Trace of(LockstepSimulation.Step step, Shapes shapes) {
        List<Object> events = new ArrayList<>();
        step.events().forEach(emitted -> events.add(List.of(emitted.at(), shapes.write(emitted.event()))));
        return new Trace(WorldImage.of(step.world(), shapes), events);
    }

    /** The first thing in which another run of the frame differs from this one. */
    Optional<String> difference(Trace again, Shapes shapes) {
        if (equals(again)) {
            return Optional.empty();
        }
        Map<String, String> first = facts(shapes);
        Map<String, String> second = again.facts(shapes);
        return Stream.concat(first.keySet().stream(), second.keySet().stream())
                .filter(key -> !Objects.equals(first.get(key), second.get(key)))
                .findFirst()
                .map(key -> key + " was " + first.getOrDefault(key, "absent") + " and then "
                        + second.getOrDefault(key, "absent"))
                .or(() -> Optional.of("the world differs in a value that its record's toString hides"));
    }

    private Map<String, String> facts(Shapes shapes) {
        Map<String, String> facts = new LinkedHashMap<>();
        for (Object item : image.subList(1, image.size())) {
            List<Object> row = WireType.items(item);
            boolean entity = row.get(0).equals(WorldImage.ENTITY);
            String owner = !entity
                    ? "timer or effect " + row.get(1)
                    : row.get(1).equals(0L) ? "the world" : "entity #" + row.get(1);
            for (Object tree : row.subList(WorldImage.FIRST_RECORD, row.size())) {
                Record value = shapes.read(tree);
                facts.put(value.getClass().getSimpleName() + " of " + owner, value.toString());
            }
            facts.put((entity ? "the parent of " : "the due tick of ") + owner, String.valueOf(row.get(2)));
        }
        List<Object> header = WireType.items(image.get(0));
        facts.put("the next entity id", String.valueOf(header.get(2)));
        facts.put("the state of the dice", String.valueOf(header.get(3)));
        facts.put("the next timer id", String.valueOf(header.get(4)));
        for (int i = 0; i < events.size(); i++) {
            List<Object> event = WireType.items(events.get(i));
            facts.put("event " + (i + 1), shapes.read(event.get(1)) + " at " + event.get(0));
        }
        return facts;
    }
}
