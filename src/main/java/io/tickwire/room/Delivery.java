package io.tickwire.room;

import io.tickwire.game.Reason;
import io.tickwire.game.Rules;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.room.context.ClientLink;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.Telemetry;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** All that a room sends: the Welcome, each tick's share, and the last words. */
final class Delivery {
    private record Departure(Outbox outbox, Reason reason) {}

    private final RoomSetup setup;
    private final Rules rules;
    private final Broadcast broadcast;
    private final OutputGate gate;
    private final Telemetry telemetry;
    private final List<ServerMessage.Bound> inputBounds;
    private final Map<Member, Departure> departures = new LinkedHashMap<>();
    private long bytesSent;

    Delivery(
            RoomSetup setup,
            Broadcast broadcast,
            OutputGate gate,
            Telemetry telemetry,
            List<ServerMessage.Bound> inputBounds) {
        this.setup = setup;
        rules = setup.type().rules();
        this.broadcast = broadcast;
        this.gate = gate;
        this.telemetry = telemetry;
        this.inputBounds = inputBounds;
    }

    long bytesSent() {
        return bytesSent;
    }

    Outbox open(Member member, ClientLink link) {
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
        return new Outbox(link, member, broadcast.open(member), rules.tickRate(), welcome.encode());
    }

    /** Ends a former member's connection with this tick's state. */
    void seeOff(Member member, Outbox outbox, Reason reason) {
        departures.put(member, new Departure(outbox, reason));
    }

    /** Those who get this tick's events, the ones who are leaving in it included. */
    Collection<Member> listeners(Collection<Member> members) {
        if (departures.isEmpty()) {
            return members;
        }
        return Stream.concat(members.stream(), departures.keySet().stream()).toList();
    }

    void deliver(Collection<Member> members, long tick, long now) {
        for (Member member : members) {
            Outbox outbox = member.outbox;
            if (outbox == null) {
                continue;
            }
            Outbox.Trouble trouble = outbox.deliver(tick, now);
            if (trouble == Outbox.Trouble.BACKLOG_DROPPED) {
                telemetry.resynced(setup.type().name(), "backlog");
            } else if (trouble == Outbox.Trouble.TOO_SLOW) {
                outbox.link.fail(new Reason(Code.TOO_SLOW, "Events and answers are not read fast enough"));
            }
            bytesSent += outbox.takeBytesSent();
        }
        for (Member member : members) {
            if (member.outbox != null) {
                member.outbox.link.flush();
            }
        }
        departures.values().forEach(departure -> finishWithState(departure.outbox, departure.reason));
        departures.clear();
    }

    void dismiss(Collection<Member> members, Reason reason) {
        for (Member member : listeners(members)) {
            Outbox outbox = member.outbox;
            Departure departure = departures.get(member);
            if (outbox != null) {
                finishWithState(outbox, departure == null ? reason : departure.reason);
            }
            member.outbox = null;
        }
        departures.clear();
    }

    private void finishWithState(Outbox outbox, Reason reason) {
        outbox.sendLastState();
        gate.afterAnswers(outbox, () -> outbox.finish(reason));
    }
}
