package io.tickwire.room;

import io.tickwire.ecs.Snapshot;
import io.tickwire.game.World;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the game has asked of its room during a tick. Nothing takes effect at once, so that a refused command can be
 * undone whole and no player vanishes in the middle of a system.
 */
final class Requests {
    static final int MAX_PER_TICK = 250_000;

    /** A message that is sent after the flush, when the views that decide who gets it are known. */
    private interface Notice {
        void post(Collection<Member> members);
    }

    /** How much had been asked at some point of a tick, and the world at that point. */
    record Mark(Snapshot world, int actions, int notices) {}

    /** Work that is only code has no request, and ends with the process. */
    private record Action(Runnable work, @Nullable Request request) {}

    private final Consumer<Request> room;
    private final OutputGate gate;
    private final List<Action> actions = new ArrayList<>();
    private final List<Notice> notices = new ArrayList<>();

    Requests(Consumer<Request> room, OutputGate gate) {
        this.room = room;
        this.gate = gate;
    }

    void later(Runnable work) {
        checkRoom();
        actions.add(new Action(work, null));
    }

    void later(Request request) {
        checkRoom();
        actions.add(new Action(() -> room.accept(request), request));
    }

    List<Request> save() {
        return actions.stream().map(Action::request).filter(Objects::nonNull).toList();
    }

    Mark mark(World world) {
        return new Mark(world.snapshot(), actions.size(), notices.size());
    }

    /** Nothing may have been carried out or posted since the mark. */
    void undo(World world, Mark mark) {
        world.restore(mark.world);
        actions.subList(mark.actions, actions.size()).clear();
        notices.subList(mark.notices, notices.size()).clear();
    }

    void notice(byte[] message, Predicate<Member> isFor) {
        checkRoom();
        notices.add(members -> {
            for (Member member : members) {
                if (member.outbox != null && isFor.test(member)) {
                    member.outbox.notify(message);
                }
            }
        });
    }

    /**
     * For the connection that asked and no later one, whose commands may be numbered anew. The inbox bounds these, so
     * no number of commands can fail a room.
     */
    void answer(Outbox asker, byte[] message) {
        notices.add(members -> gate.answer(asker, message));
    }

    /** If the work throws, the world and the requests are as they were before it. */
    <T> T atomically(World world, Supplier<T> work) {
        Mark before = mark(world);
        boolean done = false;
        try {
            T result = work.get();
            done = true;
            return result;
        } finally {
            if (!done) {
                undo(world, before);
            }
        }
    }

    /** An action may run a hook that asks for more. */
    void carryOut() {
        for (int next = 0; next < actions.size(); next++) {
            actions.get(next).work.run();
        }
        actions.clear();
    }

    void post(Collection<Member> members) {
        notices.forEach(notice -> notice.post(members));
        notices.clear();
    }

    private void checkRoom() {
        if (actions.size() + notices.size() >= MAX_PER_TICK) {
            throw new IllegalStateException("A tick has at most " + MAX_PER_TICK + " events, answers and requests");
        }
    }
}
