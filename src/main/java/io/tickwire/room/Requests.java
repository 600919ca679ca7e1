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

    /** A message, and who gets it. That is decided after the flush, when the views are known. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Notice(byte[] message, @Nullable Member only, Predicate<Member> isFor) {}

    /** How much had been asked at some point of a tick, and the world at that point. */
    record Mark(Snapshot world, int actions, int notices) {}

    /** Work that is only code has no request, and ends with the process. */
    private record Action(Runnable work, @Nullable Request request) {}

    private final Consumer<Request> room;
    private final List<Action> actions = new ArrayList<>();
    private final List<Notice> notices = new ArrayList<>();

    Requests(Consumer<Request> room) {
        this.room = room;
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
        notices.add(new Notice(message, null, isFor));
    }

    /**
     * For the connection that asked and no later one, whose commands may be numbered anew. The inbox bounds these, so
     * no number of commands can fail a room.
     */
    void answer(Member member, Outbox asker, byte[] message) {
        notices.add(new Notice(message, member, same -> same.outbox == asker));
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
        for (Notice notice : notices) {
            for (Member member : notice.only == null ? members : List.of(notice.only)) {
                if (member.outbox != null && notice.isFor.test(member)) {
                    member.outbox.notify(notice.message);
                }
            }
        }
        notices.clear();
    }

    private void checkRoom() {
        if (actions.size() + notices.size() >= MAX_PER_TICK) {
            throw new IllegalStateException("A tick has at most " + MAX_PER_TICK + " events, answers and requests");
        }
    }
}
