package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Identity;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.room.context.ClientLink;
import io.tickwire.room.context.Epochs;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.inbound.ClientEvent;
import io.tickwire.room.members.Seating;
import io.tickwire.save.Retiming;
import io.tickwire.simulation.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The members of a room as they join, drop, resume and leave. */
final class Roster {
    record Saved(List<Member.Saved> members, long sessions) {}

    private final Rules rules;
    private final Journal journal;
    private final World world;
    private final Delivery delivery;
    private final Seating seating;
    private final Requests requests;
    private final Faults faults;
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Map<ClientLink, Member> byLink = new HashMap<>();
    private int players;
    private long sessions;

    /** Numbers below this were given out in earlier epochs. */
    private long firstSession;

    private long changes;

    Roster(RoomSetup setup, Journal journal, Delivery delivery, Seating seating, Requests requests, Faults faults) {
        this.rules = setup.type().rules();
        this.journal = journal;
        world = journal.world();
        this.delivery = delivery;
        this.seating = seating;
        this.requests = requests;
        this.faults = faults;
    }

    Collection<Member> members() {
        return members.values();
    }

    int players() {
        return players;
    }

    /** Rises whenever someone joins, drops, resumes or leaves. */
    long changes() {
        return changes;
    }

    Saved save() {
        return new Saved(members.values().stream().map(Member::save).toList(), sessions);
    }

    void load(Saved saved, long epoch, Retiming retiming) {
        for (Member.Saved each : saved.members) {
            Member member = new Member(each, rules.commandRate());
            member.droppedAt = retiming.past(member.droppedAt);
            add(member);
            if (!member.isSpectator() && world.exists(member.entity)) {
                fitIdentity(member);
            }
        }
        sessions = Epochs.resume(saved.sessions, epoch);
        firstSession = sessions;
    }

    /** The save may be of a build on the other side of {@code lockstep()}, where every client reads the whole world. */
    private void fitIdentity(Member member) {
        Optional<Identity> present = world.find(member.entity, Identity.class);
        if (!rules.lockstep() && present.isEmpty()) {
            world.set(member.entity, member.identity);
        } else if (rules.lockstep() && present.equals(Optional.of(member.identity))) {
            world.remove(member.entity, Identity.class);
        }
    }

    /** Nothing for a link that has been replaced or has left, so its late messages have no effect. */
    @Nullable
    Member of(ClientLink link) {
        return byLink.get(link);
    }

    Optional<Member> of(Entity player) {
        return members.values().stream()
                .filter(member -> member.entity.equals(player) && !member.isSpectator())
                .findFirst();
    }

    Member require(String playerId) {
        Member member = members.get(playerId);
        if (member == null) {
            throw new Refusal(Code.NO_SUCH_PLAYER, "The room has no such player");
        }
        return member;
    }

    void join(ClientEvent.Join join, long now) {
        Member member = members.get(join.identity().id());
        long session = join.session().orElse(0);
        try {
            journal.checkRoomForJoin();
            if (member == null && join.session().isPresent()) {
                throw new Refusal(Code.SEAT_LOST, "Your seat is no longer held");
            } else if (member == null) {
                admit(join, now).ifPresent(admitted -> connect(admitted, join.link(), 0));
                return;
            } else if (session != 0 && session != member.session && !beganAfterCheckpoint(session, member)) {
                throw new Refusal(replaced());
            } else if (member.outbox != null && !join.link().isOpen()) {
                return; // An attempt that its client gave up must not displace the one that followed it.
            }
        } catch (RuntimeException | StackOverflowError failure) {
            join.link().fail(faults.reason("join", failure));
            return;
        }
        resume(member, join.link(), session);
    }

    /** Gives up the seat once the commands that came before have been handled. */
    void leave(Member member) {
        if (!member.leaving) {
            member.leaving = true;
            requests.later(new Request.Unseat(member.identity.id(), new Reason(Reason.LEFT, "You left the room")));
        }
    }

    List<ClientLink> closedLinks() {
        List<ClientLink> closed = new ArrayList<>();
        for (Member member : members.values()) {
            if (member.outbox != null && !member.outbox.link.isOpen()) {
                closed.add(member.outbox.link);
            }
        }
        return closed;
    }

    /** Holds the seats of these links, but for those that have left or been replaced. */
    void drop(List<ClientLink> closed) {
        for (ClientLink link : closed) {
            Member member = byLink.get(link);
            if (member != null && !member.leaving) {
                drop(member);
            }
        }
    }

    /** Gives up the seats that have been held too long, and those whose entity the game has destroyed. */
    void removeAbsent() {
        long window = world.ticks(rules.timeouts().reconnect());
        for (Member member : members.values()) {
            if (member.isDropped() && world.tick() - member.droppedAt >= window) {
                requests.later(() -> remove(member, new Reason(Reason.TIMED_OUT, "You did not reconnect in time")));
            } else if (!member.isSpectator() && !world.exists(member.entity)) {
                requests.later(() -> remove(member, new Reason(Reason.KICKED, "You are no longer in the game")));
            }
        }
    }

    void remove(Entity player, Reason reason) {
        // One who has had no way to act since a restore is not idle.
        of(player)
                .filter(member -> !(member.awaited && reason.code().equals(Reason.AFK)))
                .ifPresent(member -> remove(member, reason));
    }

    void remove(String playerId, Reason reason) {
        Member member = members.get(playerId);
        if (member != null) {
            remove(member, reason);
        }
    }

    private void remove(Member member, Reason reason) {
        if (!members.remove(member.identity.id(), member)) {
            return;
        }
        changes++;
        seating.vacate(member.identity.id(), reason.code().equals(Reason.LEFT));
        if (member.outbox != null) {
            byLink.remove(member.outbox.link);
            delivery.seeOff(member, member.outbox, reason);
        }
        if (!member.isSpectator()) {
            players--;
            journal.apply(new Op.Leave(member.entity, reason));
        }
    }

    /** Forgets everyone, and leaves the world as it is. */
    void clear() {
        members.clear();
        byLink.clear();
        players = 0;
    }

    /** Empty if the game refuses, which the link is then told. */
    private Optional<Member> admit(ClientEvent.Join join, long now) {
        Identity identity = join.identity();
        boolean spectator = seating.take(identity.id(), join.spectator());
        try {
            Entity entity = requests.atomically(world, () -> journal.admit(identity, spectator));
            Member member = new Member(identity, entity, rules.commandRate(), now);
            add(member);
            seating.admit(identity.id());
            return Optional.of(member);
        } catch (RuntimeException | StackOverflowError failure) {
            seating.refuse(identity.id());
            Reason reason = faults.reason("join", failure);
            if (seating.isNewFor(identity.id())) {
                join.link().fail(reason);
            } else {
                join.link().turnAway(reason);
            }
            return Optional.empty();
        }
    }

    private void add(Member member) {
        members.put(member.identity.id(), member);
        players += member.isSpectator() ? 0 : 1;
    }

    private boolean beganAfterCheckpoint(long session, Member member) {
        return session > member.session && session < firstSession;
    }

    private void resume(Member member, ClientLink link, long session) {
        boolean dropped = member.isDropped();
        boolean newSession = session != member.session;
        Outbox former = member.outbox;
        if (former != null) {
            byLink.remove(former.link);
            former.finish(replaced());
        }
        connect(member, link, session);
        seating.resume(member.identity.id());
        if (dropped) {
            journal.apply(new Op.Resume(member.entity));
        } else if (newSession) {
            journal.apply(new Op.Release(member.entity));
        }
    }

    private void connect(Member member, ClientLink link, long session) {
        if (session == 0 || session != member.session) {
            member.startSession(session == 0 ? ++sessions : session);
        }
        changes++;
        member.connect(delivery.open(member, link));
        byLink.put(link, member);
        link.accept();
    }

    void drop(Member member) {
        if (member.outbox != null) {
            byLink.remove(member.outbox.link);
            member.outbox.feed.close();
        }
        changes++;
        member.awaited = false;
        member.outbox = null;
        member.input = null;
        member.droppedAt = world.tick();
        journal.apply(new Op.Drop(member.entity));
    }

    private static Reason replaced() {
        return new Reason(Reason.REPLACED, "You have joined this room on another connection");
    }
}
