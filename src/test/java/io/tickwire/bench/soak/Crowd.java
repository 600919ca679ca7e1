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
final class Crowd {
    /** While the crowd gathers. More would only wait for code that is still cold, and lose their reservations. */
    private static final int MOST_JOINING = 12;

    private static final double AUDIT_INTERVAL = 0.25;

    private final Executor auditor = Executors.newSingleThreadExecutor();
    private final List<Bot> bots = new ArrayList<>();
    private final Map<Way, Pace> paces = new EnumMap<>(Way.class);
    private final int size;
    private final Node node;
    private final Door door;
    private final Tally tally;
    private double auditAt;

    Crowd(int size, Node node, Tally tally) {
        this.size = size;
        this.node = node;
        this.tally = tally;
        door = new Door(node);
        for (Way way : Way.values()) {
            paces.put(way, new Pace());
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

    Map<Way, Pace.Minute> lap(double seconds) {
        Map<Way, Pace.Minute> minute = new EnumMap<>(Way.class);
        paces.forEach((way, pace) -> minute.put(way, pace.lap(seconds)));
        return minute;
    }

    /** Counts for those who are still there at the end. */
    void settle() {
        bots.stream().filter(bot -> bot.stay != null).forEach(bot -> bot.stay.settle());
    }

    private final class Bot {
        private final int number;
        private final Way way;
        private double knockAt;
        private CompletableFuture<Door.Ticket> ticket;
        private Stay stay;
        private Audit audit;

        Bot(int number) {
            this.number = number;
            way = Way.values()[number % Way.values().length];
        }

        boolean isLive() {
            return stay != null && stay.isLive();
        }

        void startAudit() {
            if (audit == null && isLive()) {
                audit = new Audit(stay, node, auditor);
            }
        }

        void step(double now) {
            try {
                if (ticket != null && ticket.isDone()) {
                    stay = new Stay(ticket.join(), way, tally, paces.get(way));
                    ticket = null;
                }
                if (stay != null && !stay.step(now)) {
                    stay = null;
                }
            } catch (Refusal | CompletionException failure) {
                tally.count("unplanned.join." + way + "." + Stay.codeOf(failure));
                System.err.println("After " + Math.round(now) + " s a join by " + way + " failed: " + failure);
                ticket = null;
                stay = null;
                knockAt = now + 1;
            }
            if (audit != null && !audit.step(way, tally)) {
                audit = null;
            }
            if (stay == null && ticket == null && now >= knockAt) {
                ticket = door.knock(number, way);
            }
        }
    }
}
