package io.tickwire.game;

import io.tickwire.Internal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The part of a room type that changes worlds. Nothing in it needs reflection, so it compiles for the browser. */
@Internal
public record Logic(
        int tickRate,
        List<Class<? extends Record>> components,
        Optional<Class<? extends Record>> input,
        List<Class<? extends Record>> events,
        List<GameSystem> systems,
        Map<Class<? extends Record>, BiConsumer<World, Record>> effects,
        int effectBudget,
        Rules.Hooks hooks) {}
