package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Activity;
import io.tickwire.game.Connection;
import io.tickwire.game.Identity;
import io.tickwire.game.InputState;
import io.tickwire.game.Owner;
import io.tickwire.game.Player;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.Replicator;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members of a room as they join, drop, resume and leave, with their entities and the game's hooks. */
final class Roster {
    private record Departure(Outbox outbox, Reason reason) {}

    private final RoomSetup setup;
    private final Rules rules;
    private final World world;
    private final Replicator replicator;
    private final Seating seating;
    private final Requests requests;
    private final Telemetry telemetry;
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Map<Link, Member> byLink = new HashMap<>();
    private final Map<Member, Departure> departures = new LinkedHashMap<>();
    private int players;
    private long sessions;
    private long bytesSent;

    Roster(
            RoomSetup setup,
            World world,
            Replicator replicator,
            Seating seating,
            Requests requests,
            Telemetry telemetry) {
        this.setup = setup;
        this.rules = setup.type().rules();
        this.world = world;
        this.replicator = replicator;
        this.seating = seating;
        this.requests = requests;
        this.telemetry = telemetry;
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
            if (member == null && join.session().isPresent()) {
                throw new Refusal(Code.SEAT_LOST, "Your seat is no longer held");
            } else if (member == null) {
                connect(admit(join, now), join.link(), true);
                return;
            } else if (session != 0 && session != member.session) {
                throw new Refusal(replaced());
            }
        } catch (Refusal refusal) {
            join.link().fail(refusal.reason());
            return;
        }
        resume(member, join.link(), session == 0);
    }

    /** Notices dropped connections, and gives up the seats that have been held too long. */
    void checkConnections() {
        for (Member member : members.values()) {
            Outbox outbox = member.outbox;
            if (outbox != null && !outbox.link.isOpen() && !member.leaving) {
                drop(member);
            } else if (outbox == null
                    && world.tick() - member.droppedAt
                            >= world.ticks(rules.timeouts().reconnect())) {
                requests.later(() -> remove(member, new Reason(Reason.TIMED_OUT, "You did not reconnect in time")));
            }
        }
    }

    void remove(Entity player, Reason reason) {
        members.values().stream()
                .filter(member -> member.entity.equals(player) && !member.isSpectator())
                .findFirst()
                .ifPresent(member -> remove(member, reason));
    }

    void remove(Member member, Reason reason) {
        if (!members.remove(member.identity.id(), member)) {
            return;
        }
        seating.release(member.identity.id());
        if (member.outbox != null) {
            byLink.remove(member.outbox.link);
            departures.put(member, new Departure(member.outbox, reason));
        }
        if (!member.isSpectator()) {
            players--;
            if (world.exists(member.entity)) {
                rules.hooks().onLeave().left(world, member.entity, reason);
            }
            world.query(Owner.class).forEach((entity, owner) -> {
                if (owner.player().equals(member.entity)) {
                    world.destroy(entity);
                }
            });
            world.destroy(member.entity);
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
            Outbox.Trouble trouble = outbox.deliver(now);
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
            Entity entity = requests.atomically(world, () -> {
                rules.hooks().admit().accept(world, identity);
                return spectator ? Entity.WORLD : spawnPlayer(identity);
            });
            Member member = new Member(identity, entity, rules.commandRate(), now);
            members.put(identity.id(), member);
            players += spectator ? 0 : 1;
            return member;
        } catch (Refusal refusal) {
            seating.release(identity.id());
            throw refusal;
        }
    }

    private Entity spawnPlayer(Identity identity) {
        Entity player = world.spawn(
                identity,
                new Player(identity.name()),
                new Connection(true),
                new InputState(world.tick()),
                new Activity(world.tick(), -1));
        world.set(player, new Owner(player));
        rules.neutralInput().ifPresent(input -> world.set(player, input));
        rules.hooks().onJoin().accept(world, player);
        return player;
    }

    private void resume(Member member, Link link, boolean newSession) {
        Outbox former = member.outbox;
        if (former != null) {
            byLink.remove(former.link);
            former.finish(replaced());
        }
        connect(member, link, newSession);
        if (former == null && world.exists(member.entity)) {
            world.set(member.entity, new Connection(true));
            rules.hooks().onResume().accept(world, member.entity);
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
                rules.catalog().schema());
        member.outbox = new Outbox(link, member, replicator, rules.tickRate(), welcome.encode());
        byLink.put(link, member);
        link.accept();
    }

    private void drop(Member member) {
        Outbox outbox = Objects.requireNonNull(member.outbox);
        byLink.remove(outbox.link);
        replicator.unwatch(outbox.viewer);
        member.outbox = null;
        member.input = null;
        member.droppedAt = world.tick();
        if (world.exists(member.entity)) {
            world.set(member.entity, new Connection(false));
            rules.neutralInput().ifPresent(input -> world.set(member.entity, input));
            rules.hooks().onDrop().accept(world, member.entity);
        }
    }

    private static Reason replaced() {
        return new Reason(Reason.REPLACED, "You have joined this room on another connection");
    }
}
