package io.tickwire.client;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The game's listeners, and the calls to them that wait for {@code poll()}. */
final class Callbacks {
    /** The listeners of one component type. */
    static final class OfComponent {
        final List<BiConsumer<Entity, Record>> enter = new ArrayList<>();
        final List<ClientRoom.ChangeListener<Record>> change = new ArrayList<>();
        final List<ClientRoom.ExitListener<Record>> exit = new ArrayList<>();
    }

    record EventListener(Class<? extends Record> type, BiConsumer<Entity, Record> listener) {}

    final List<EventListener> events = new ArrayList<>();
    final List<EventListener> confirmedEvents = new ArrayList<>();
    final List<Consumer<Refusal>> inputRefused = new ArrayList<>();
    final List<Consumer<JoinedRoom.State>> state = new ArrayList<>();
    final List<Consumer<Reason>> closed = new ArrayList<>();
    final List<Consumer<String>> drift = new ArrayList<>();
    final List<Consumer<KillCam>> killCam = new ArrayList<>();
    private final Map<Class<?>, OfComponent> components = new HashMap<>();
    private final Deque<Runnable> due = new ArrayDeque<>();

    OfComponent of(Class<?> type) {
        return components.computeIfAbsent(type, key -> new OfComponent());
    }

    void later(Runnable call) {
        due.add(call);
    }

    <L> void later(List<L> listeners, Consumer<L> call) {
        for (L listener : listeners) {
            due.add(() -> call.accept(listener));
        }
    }

    /** If one throws, the rest are still there for the next poll. */
    void run() {
        for (Runnable call = due.poll(); call != null; call = due.poll()) {
            call.run();
        }
    }
}
