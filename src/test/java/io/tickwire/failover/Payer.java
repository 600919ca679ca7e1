package io.tickwire.failover;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.client.ClientRoom;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A player who keeps payments under way. Each has a large random amount, so that one that is lost cannot make up for
 * one that is applied twice.
 */
final class Payer {
    private static final int UNDER_WAY = 3;

    /** Under the default limit of 30 commands a second. */
    private static final Duration GAP = Duration.ofMillis(40);

    final ClientRoom room;

    private final ClientLoop clients;
    private final Random amounts = new Random(7);
    private final Set<String> refusals = new HashSet<>();
    private final List<Long> inDoubt = new ArrayList<>();
    private long acknowledged;
    private int answers;
    private int underWay;
    private long sentAt = System.nanoTime();
    private boolean paying = true;
    private long tick;
    private boolean wentBack;

    Payer(ClientLoop clients, ClientRoom room) {
        this.clients = clients;
        this.room = room;
        clients.add(room, this::frame);
    }

    /** Waits for payments that were not yet sent when it was called. */
    void paysOn() {
        int goal = clients.read(() -> answers + 3 * UNDER_WAY);
        clients.until("payments to be acknowledged", () -> answers >= goal);
    }

    /** Ticks go on arriving, and answers do not. */
    void playsOnUnanswered() {
        long from = clients.read(room::tick);
        int answered = clients.read(() -> answers);
        clients.until("further ticks", () -> room.tick() > from + 5);
        // Those that were saved just before may still have been on their way.
        assertThat(clients.read(() -> answers)).isLessThanOrEqualTo(answered + UNDER_WAY);
    }

    void isRefused(String code) {
        clients.until("a payment to be refused with " + code, () -> refusals.contains(code));
    }

    Set<String> refusals() {
        return clients.read(() -> Set.copyOf(refusals));
    }

    /** The purse has each acknowledged payment once, and none that was refused. One in doubt may be there or not. */
    void hasEachPaymentOnce() {
        paysOn();
        clients.run(() -> paying = false);
        clients.until("the last answers", () -> underWay == 0);
        clients.run(() -> {
            Set<Long> possible = new HashSet<>(Set.of(acknowledged));
            inDoubt.forEach(coins -> List.copyOf(possible).forEach(sum -> possible.add(sum + coins)));
            assertThat(room.world()
                            .get(room.player(), FailoverGames.Purse.class)
                            .coins())
                    .as("the purse after %d payments, with refusals %s", answers, refusals)
                    .isIn(possible);
            assertThat(room.stats().checksumFailures()).isZero();
            paying = true;
        });
    }

    void hasLostNothing() {
        hasEachPaymentOnce();
        assertThat(clients.read(() -> wentBack))
                .as("whether the tick ever went back")
                .isFalse();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes are noted.
    private void frame() {
        wentBack |= room.tick() < tick;
        tick = room.tick();
        if (paying && underWay < UNDER_WAY && System.nanoTime() - sentAt > GAP.toNanos()) {
            sentAt = System.nanoTime();
            underWay++;
            long coins = amounts.nextLong(1L << 36);
            room.command(new FailoverGames.Pay(coins)).whenComplete((done, failure) -> note(coins, failure));
        }
    }

    private void note(long coins, @Nullable Throwable failure) {
        underWay--;
        if (failure == null) {
            acknowledged += coins;
            answers++;
            return;
        }
        String code = failure.getCause() instanceof Refusal refusal ? refusal.code() : failure.toString();
        refusals.add(code);
        if (code.equals(Code.OUTCOME_UNKNOWN)) {
            inDoubt.add(coins);
        }
    }
}
