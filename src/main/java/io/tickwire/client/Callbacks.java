package io.tickwire.client;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The game's listeners, and the calls to them that wait for {@code poll()}. */
final class Callbacks {
    /** Those who listen for one thing. Once one is removed, the calls to it that are already due are dropped too. */
    final class Listeners<L> {
        private final Map<Object, L> registered = new LinkedHashMap<>();

        /** Returns what removes it. */
        Runnable add(L listener) {
            return add(listener, List.of());
        }

        /** The same, with calls for what happened before it came. */
        Runnable add(L listener, List<Consumer<L>> missed) {
            Object key = new Object();
            registered.put(key, listener);
            missed.forEach(call -> tell(key, call));
            return () -> registered.remove(key);
        }

        boolean isEmpty() {
            return registered.isEmpty();
        }

        void tell(Consumer<L> call) {
            for (Object key : registered.keySet()) {
                tell(key, call);
            }
        }

        private void tell(Object key, Consumer<L> call) {
            later(() -> {
                L listener = registered.get(key);
                if (listener != null) {
                    call.accept(listener);
                }
            });
        }
    }

    /** The listeners of one component or event type. */
    final class OfType {
        final Listeners<BiConsumer<Entity, Record>> enter = new Listeners<>();
        final Listeners<ClientRoom.ChangeListener<Record>> change = new Listeners<>();
        final Listeners<ClientRoom.ExitListener<Record>> exit = new Listeners<>();
        final Listeners<BiConsumer<Entity, Record>> event = new Listeners<>();
        final Listeners<BiConsumer<Entity, Record>> confirmedEvent = new Listeners<>();
    }

    final Listeners<Consumer<Refusal>> inputRefused = new Listeners<>();
    final Listeners<Consumer<JoinedRoom.State>> state = new Listeners<>();
    final Listeners<Consumer<Reason>> closed = new Listeners<>();
    final Listeners<Consumer<String>> drift = new Listeners<>();
    final Listeners<Consumer<KillCam>> killCam = new Listeners<>();
    final Map<Class<? extends Record>, OfType> byType = new LinkedHashMap<>();

    private final Deque<Runnable> due = new ArrayDeque<>();

    OfType of(Class<? extends Record> type) {
        return byType.computeIfAbsent(type, key -> new OfType());
    }

    void later(Runnable call) {
        due.add(call);
    }

    /** If one throws, the rest are still there for the next poll. */
    void run() {
        for (Runnable call = due.poll(); call != null; call = due.poll()) {
            call.run();
        }
    }
}
