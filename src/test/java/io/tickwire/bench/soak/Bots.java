package io.tickwire.bench.soak;

import io.tickwire.game.Refusal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;

/** The well-behaved bots, all stepped by one thread. A guest who goes is followed at once by a new one. */
final class Bots {
    /** While the crowd gathers. More would only wait for code that is still cold, and lose their reservations. */
    private static final int MOST_JOINING = 12;

    private static final double AUDIT_INTERVAL = 0.25;

    private final Executor auditor = Executors.newSingleThreadExecutor();
    private final List<Bot> bots = new ArrayList<>();
    private final Map<TransportKind, TickRateStats> paces = new EnumMap<>(TransportKind.class);
    private final int size;
    private final Node node;
    private final GuestLogin login;
    private final Counters tally;
    private double auditAt;

    Bots(int size, Node node, Counters tally) {
        this.size = size;
        this.node = node;
        this.tally = tally;
        login = new GuestLogin(node);
        for (TransportKind way : TransportKind.values()) {
            paces.put(way, new TickRateStats());
        }
    }

    boolean hasGathered() {
        return bots.size() == size;
    }

    /** The time is in seconds. */
    void step(double now) {
        while (!hasGathered() && bots.stream().filter(bot -> !bot.isLive()).count() < MOST_JOINING) {
            bots.add(new Bot(bots.size()));
        }
        if (now >= auditAt) {
            auditAt = now + AUDIT_INTERVAL;
            bots.get(ThreadLocalRandom.current().nextInt(bots.size())).startAudit();
        }
        bots.forEach(bot -> bot.step(now));
    }

    Map<TransportKind, TickRateStats.Minute> lap(double seconds) {
        Map<TransportKind, TickRateStats.Minute> minute = new EnumMap<>(TransportKind.class);
        paces.forEach((way, pace) -> minute.put(way, pace.lap(seconds)));
        return minute;
    }

    /** Counts for those who are still there at the end. */
    void settle() {
        bots.stream().filter(bot -> bot.session != null).forEach(bot -> bot.session.settle());
    }

    private final class Bot {
        private final int number;
        private final TransportKind way;
        private double knockAt;
        private CompletableFuture<GuestLogin.Ticket> ticket;
        private BotSession session;
        private ReplicaCheck audit;

        Bot(int number) {
            this.number = number;
            way = TransportKind.values()[number % TransportKind.values().length];
        }

        boolean isLive() {
            return session != null && session.isLive();
        }

        void startAudit() {
            if (audit == null && isLive()) {
                audit = new ReplicaCheck(session, node, auditor);
            }
        }

        void step(double now) {
            try {
                if (ticket != null && ticket.isDone()) {
                    session = new BotSession(ticket.join(), way, tally, paces.get(way));
                    ticket = null;
                }
                if (session != null && !session.step(now)) {
                    session = null;
                }
            } catch (Refusal | CompletionException failure) {
                tally.count("unplanned.join." + way + "." + BotSession.codeOf(failure));
                System.err.println("After " + Math.round(now) + " s a join by " + way + " failed: " + failure);
                ticket = null;
                session = null;
                knockAt = now + 1;
            }
            if (audit != null && !audit.step(way, tally)) {
                audit = null;
            }
            if (session == null && ticket == null && now >= knockAt) {
                ticket = login.knock(number, way);
            }
        }
    }
}
