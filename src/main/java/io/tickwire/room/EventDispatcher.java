package io.tickwire.room;

import io.tickwire.game.Durability;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.room.context.ClientLink;
import io.tickwire.room.context.Telemetry;
import io.tickwire.room.inbound.ClientEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Takes a room's mail from any thread, and hands each piece to the part that it is for. */
final class EventDispatcher {
    private static final int BYTES = 16 * 1024 * 1024;
    private static final int BYTES_PER_MAIL = 256;

    private final Room room;
    private final Telemetry telemetry;
    private final boolean strict;
    private final BoundedQueue<ClientEvent> inbox = new BoundedQueue<>(BYTES);
    private final Set<ClientLink> links = new LinkedHashSet<>();
    private int linksAfterPruning;
    private List<ClientEvent> opening = List.of();

    /** Left for the next tick, which reads it first. */
    private final List<ClientEvent> postponed = new ArrayList<>();

    EventDispatcher(Room room, Telemetry telemetry) {
        this.room = room;
        this.telemetry = telemetry;
        strict = room.setup().type().rules().durability() == Durability.STRICT;
    }

    boolean offer(ClientEvent mail, int bytes) {
        if (mail instanceof ClientEvent.Join) {
            remember(mail.link());
        }
        return inbox.offer(mail, BYTES_PER_MAIL + bytes);
    }

    /**
     * A command, a lock, a close or a leave that came before a join must hold for it, and in that order. A strict room
     * commits once in a tick, so there such a join waits for the next, with all that its link has sent.
     */
    void read(boolean running, long now) {
        Set<ClientLink> waiting = new HashSet<>();
        for (ClientEvent mail : take()) {
            if (strict && mail instanceof ClientEvent.Join && room.commands.areWaiting()) {
                waiting.add(mail.link());
            }
            if (!waiting.isEmpty() && waiting.contains(mail.link())) {
                postponed.add(mail);
            } else if (mail instanceof ClientEvent.Join join) {
                join(join, running, now);
            } else {
                open(mail, running, now);
            }
        }
        opening = List.of();
    }

    /** For a tick that makes up for lost time. */
    void readInputs(long now) {
        for (ClientEvent mail : take()) {
            if (mail instanceof ClientEvent.Message received
                    && received.message() instanceof ClientMessage.Input
                    && room.roster.of(mail.link()) != null) {
                open(mail, true, now);
            } else {
                postponed.add(mail);
            }
        }
        opening = List.of();
    }

    /** Takes no more, and returns every open link that has asked to join. Any thread may call it, since a tick may hang. */
    synchronized List<ClientLink> disconnect() {
        inbox.refuseMore();
        return links.stream().filter(ClientLink::isOpen).toList();
    }

    /** Takes no more, and returns all that may not have been read. */
    List<ClientEvent> close() {
        return Stream.of(opening, postponed, inbox.close())
                .flatMap(List::stream)
                .toList();
    }

    private synchronized void remember(ClientLink link) {
        if (links.size() > 2 * linksAfterPruning) {
            links.removeIf(old -> !old.isOpen());
            linksAfterPruning = links.size();
        }
        links.add(link);
    }

    private List<ClientEvent> take() {
        opening = inbox.drain();
        if (!postponed.isEmpty()) {
            opening = Stream.concat(postponed.stream(), opening.stream()).toList();
            postponed.clear();
        }
        return opening;
    }

    private void join(ClientEvent.Join join, boolean running, long now) {
        if (room.commands.areWaiting()) {
            if (running) {
                room.inputs.applyUnstamped(room.roster.members());
            }
            room.commands.handle(running, now, null);
        }
        room.requests.carryOut();
        room.roster.join(join, now);
    }

    private void open(ClientEvent mail, boolean running, long now) {
        Member member = room.roster.of(mail.link());
        Outbox outbox = member == null ? null : member.outbox;
        if (member == null || outbox == null) {
            return;
        }
        if (mail instanceof ClientEvent.Ping ping) {
            outbox.ping = ping;
        } else if (!(mail instanceof ClientEvent.Message received)) {
            room.roster.leave(member);
        } else if (received.message() instanceof ClientMessage.Input input) {
            room.inputs.receive(member, outbox, input, running);
        } else if (received.message() instanceof ClientMessage.Follow) {
            outbox.following = true;
        } else if (received.message() instanceof ClientMessage.Command command) {
            room.commands.add(member, outbox, command);
        } else if (received.message() instanceof LockstepMessage.Checksums checksums) {
            room.desyncs.check(member, outbox, checksums, now);
        } else if (received.message() instanceof LockstepMessage.Evidence evidence) {
            room.desyncs.hear(outbox, evidence);
        } else if (received.message() instanceof ClientMessage.Resync resync && outbox.resync()) {
            telemetry.resynced(room.setup().type().name(), resync.cause().name().toLowerCase(Locale.ROOT));
        }
    }
}
