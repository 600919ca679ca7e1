package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Audience;
import io.tickwire.game.Reason;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.game.WorldHost;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.Disclosure;
import io.tickwire.schema.codec.Codec;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Turns what a world asks for into requests to the parts of its room. */
final class RoomHost implements WorldHost {
    private static final System.Logger LOG = System.getLogger(RoomHost.class.getName());

    private final Room room;
    private final Rules rules;
    private final Requests requests;

    RoomHost(Room room, Rules rules, Requests requests) {
        this.room = room;
        this.rules = rules;
        this.requests = requests;
    }

    @Override
    public void emit(Audience audience, Record event) {
        Codec codec = rules.catalog().event(event.getClass());
        if (!(room.broadcast instanceof Diffs diffs)) {
            // Each client emits its own. It is still checked, so that a bad one fails here as it does there.
            codec.freeze(event);
            return;
        }
        byte[] message = new ServerMessage.Event(codec.typeId(), audience.at(), codec.encode(event)).encode();
        Predicate<Member> included = member -> audience.includes(room.world(), member.entity);
        requests.notice(
                message,
                audience instanceof Audience.Watchers ? included.and(diffs.watchers(audience.at())) : included);
    }

    @Override
    public void remove(Entity player, Reason reason) {
        requests.later(new Request.Remove(player, reason));
    }

    @Override
    public void log(String line) {
        room.journal.log(line);
    }

    @Override
    public void lock(boolean locked) {
        requests.later(new Request.Lock(locked));
    }

    @Override
    public void close(Reason reason) {
        requests.later(new Request.Close(reason, false));
    }

    @Override
    public <T> void call(Callable<T> work, BiConsumer<World, T> onResult, BiConsumer<World, Throwable> onFailure) {
        if (rules.lockstep()) {
            throw new IllegalStateException(
                    "A lockstep world cannot call a service: its clients could not do the same");
        }
        requests.later(() -> room.calls.startAfter(room.gate.thisTickSaved(), work, onResult, onFailure));
    }

    @Override
    public EntityView asSeenBy(Entity player) {
        return room.past.rewound(room.roster
                .of(player)
                .map(member -> member.outbox)
                .map(outbox -> outbox.lag)
                .orElse(0L));
    }

    @Override
    public void sendKillCam(Entity to, Entity as, Duration length, Set<Class<? extends Record>> revealed) {
        World live = room.world();
        Disclosure disclosure =
                new Disclosure(to, live.exists(as) ? live.owner(as).orElse(as) : as, as, revealed);
        room.past.checkKillCam(length);
        disclosure.check(rules);
        requests.later(() -> room.past.whenRecorded(() -> room.roster
                .of(to)
                .filter(member -> member.outbox != null)
                .ifPresent(member -> room.calls.start(
                        room.past.killCam(disclosure, length),
                        (world, message) -> requests.notice(message, candidate -> candidate == member),
                        (world, failure) -> LOG.log(Level.WARNING, "A kill-cam could not be made", failure)))));
    }
}
