package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Identity;
import io.tickwire.game.Op;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.ServerMessage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members of a room as they join, drop, resume and leave. */
final class Roster {
    private record Departure(Outbox outbox, Reason reason) {}

    private final RoomSetup setup;
    private final Rules rules;
    private final Journal journal;
    private final World world;
    private final Function<Member, Feed> feeds;
    private final Seating seating;
    private final Requests requests;
    private final Telemetry telemetry;
    private final List<ServerMessage.Bound> inputBounds;
    private final Faults faults;
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Map<Link, Member> byLink = new HashMap<>();
    private final Map<Member, Departure> departures = new LinkedHashMap<>();
    private int players;
    private long sessions;
    private long bytesSent;

    Roster(
            RoomSetup setup,
            Journal journal,
            Function<Member, Feed> feeds,
            Seating seating,
            Requests requests,
            Telemetry telemetry,
            List<ServerMessage.Bound> inputBounds) {
        this.inputBounds = inputBounds;
        this.setup = setup;
        this.rules = setup.type().rules();
        this.journal = journal;
        world = journal.world();
        this.feeds = feeds;
        this.seating = seating;
        this.requests = requests;
        this.telemetry = telemetry;
        faults = new Faults(setup, telemetry);
    }

    Collection<Member> members() {
        return members.values();
    }

    int players() {
        return players;
    }

    long bytesSent() {
        return bytesSent;
    }

    /** Nothing for a link that has been replaced or has left, so its late messages have no effect. */
    @Nullable
    Member of(Link link) {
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

    void join(Mail.Join join, long now) {
        Member member = members.get(join.identity().id());
        long session = join.session().orElse(0);
        try {
            journal.checkRoomForJoin();
            if (member == null && join.session().isPresent()) {
                throw new Refusal(Code.SEAT_LOST, "Your seat is no longer held");
            } else if (member == null) {
                connect(admit(join, now), join.link(), true);
                return;
            } else if (session != 0 && session != member.session) {
                throw new Refusal(replaced());
            } else if (member.outbox != null && !join.link().isOpen()) {
                return; // An attempt that its client gave up must not displace the one that followed it.
            }
        } catch (RuntimeException | StackOverflowError failure) {
            join.link().fail(faults.reason("join", failure));
            return;
        }
        resume(member, join.link(), session == 0);
    }

    /** Gives up the seat once the commands that came before have been handled. */
    void leave(Member member) {
        if (!member.leaving) {
            member.leaving = true;
            requests.later(() -> remove(member, new Reason(Reason.LEFT, "You left the room")));
        }
    }

    List<Link> closedLinks() {
        List<Link> closed = new ArrayList<>();
        for (Member member : members.values()) {
            if (member.outbox != null && !member.outbox.link.isOpen()) {
                closed.add(member.outbox.link);
            }
        }
        return closed;
    }

    /** Holds the seats of these links, but for those that have left or been replaced. */
    void drop(List<Link> closed) {
        for (Link link : closed) {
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
            if (member.outbox == null && world.tick() - member.droppedAt >= window) {
                requests.later(() -> remove(member, new Reason(Reason.TIMED_OUT, "You did not reconnect in time")));
            } else if (!member.isSpectator() && !world.exists(member.entity)) {
                requests.later(() -> remove(member, new Reason(Reason.KICKED, "You are no longer in the game")));
            }
        }
    }

    void remove(Entity player, Reason reason) {
        of(player).ifPresent(member -> remove(member, reason));
    }

    void remove(Member member, Reason reason) {
        if (!members.remove(member.identity.id(), member)) {
            return;
        }
        seating.vacate(member.identity.id(), reason.code().equals(Reason.LEFT));
        if (member.outbox != null) {
            byLink.remove(member.outbox.link);
            departures.put(member, new Departure(member.outbox, reason));
        }
        if (!member.isSpectator()) {
            players--;
            journal.apply(new Op.Leave(member.entity, reason));
        }
    }

    /** Those who get this tick's events, the ones who are leaving in it included. */
    Collection<Member> listeners() {
        if (departures.isEmpty()) {
            return members.values();
        }
        return Stream.concat(members.values().stream(), departures.keySet().stream())
                .toList();
    }

    void deliver(long now) {
        for (Member member : members.values()) {
            Outbox outbox = member.outbox;
            if (outbox == null) {
                continue;
            }
            Outbox.Trouble trouble = outbox.deliver(world.tick(), now);
            if (trouble == Outbox.Trouble.BACKLOG_DROPPED) {
                telemetry.resynced(setup.type().name(), "backlog");
            } else if (trouble == Outbox.Trouble.TOO_SLOW) {
                outbox.link.fail(new Reason(Code.TOO_SLOW, "Events and answers are not read fast enough"));
            }
            bytesSent += outbox.takeBytesSent();
        }
        departures.values().forEach(departure -> departure.outbox.finishWithState(departure.reason));
        departures.clear();
    }

    /** Ends every connection, with this tick's state if it can be trusted. The world is left as it is. */
    void dismiss(Reason reason, boolean withState) {
        for (Member member : List.copyOf(listeners())) {
            Outbox outbox = member.outbox;
            Departure departure = departures.get(member);
            if (outbox != null && withState) {
                outbox.finishWithState(departure == null ? reason : departure.reason);
            } else if (outbox != null) {
                outbox.finish(reason);
            }
            member.outbox = null;
        }
        members.clear();
        byLink.clear();
        departures.clear();
        players = 0;
    }

    private Member admit(Mail.Join join, long now) {
        Identity identity = join.identity();
        boolean spectator = seating.take(identity.id(), join.spectator());
        try {
            Entity entity = requests.atomically(world, () -> journal.admit(identity, spectator));
            Member member = new Member(identity, entity, rules.commandRate(), now);
            members.put(identity.id(), member);
            players += spectator ? 0 : 1;
            return member;
        } catch (RuntimeException | StackOverflowError failure) {
            seating.vacate(identity.id(), false);
            throw failure;
        }
    }

    private void resume(Member member, Link link, boolean newSession) {
        Outbox former = member.outbox;
        if (former != null) {
            byLink.remove(former.link);
            former.finish(replaced());
        }
        connect(member, link, newSession);
        seating.resume(member.identity.id());
        if (former == null) {
            journal.apply(new Op.Resume(member.entity));
        } else if (newSession) {
            journal.apply(new Op.Release(member.entity));
        }
    }

    private void connect(Member member, Link link, boolean newSession) {
        if (newSession) {
            member.startSession(++sessions);
        }
        ServerMessage.Welcome welcome = new ServerMessage.Welcome(
                setup.id(),
                setup.type().name(),
                setup.properties(),
                setup.epoch(),
                rules.tickRate(),
                member.entity,
                member.session,
                rules.catalog().schema(),
                inputBounds,
                rules.lockstep() ? OptionalLong.of(rules.catalog().fingerprint()) : OptionalLong.empty());
        member.connect(new Outbox(link, member, feeds.apply(member), rules.tickRate(), welcome.encode()));
        byLink.put(link, member);
        link.accept();
    }

    private void drop(Member member) {
        Outbox outbox = Objects.requireNonNull(member.outbox);
        byLink.remove(outbox.link);
        outbox.feed.close();
        member.outbox = null;
        member.input = null;
        member.droppedAt = world.tick();
        journal.apply(new Op.Drop(member.entity));
    }

    private static Reason replaced() {
        return new Reason(Reason.REPLACED, "You have joined this room on another connection");
    }
}
