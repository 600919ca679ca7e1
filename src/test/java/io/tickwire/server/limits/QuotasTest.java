package io.tickwire.server.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tickwire.cluster.Node;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.server.Reservation;
import io.tickwire.server.Trio;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

public class QuotasTest {
    private static final InetAddress HOME = address("192.0.2.1");
    private static final InetAddress AWAY = address("192.0.2.2");
    private static final Identity ANN = Trio.player("ann");
    private static final Identity BOB = Trio.player("bob");
    private static final Reservation SEAT = new Reservation("r", Optional.empty(), Node.Address.UNKNOWN);

    private final AtomicLong now = new AtomicLong();
    private final Quotas quotas =
            new Quotas(new Quotas.PerPlayer(1, 20, 2, 2), new Quotas.PerAddress(1, 4, 3, 3, 2), now::get);

    public static InetAddress address(String literal) {
        return new InetSocketAddress(literal, 0).getAddress();
    }

    @Test
    void aMinutesWorthPassesAtOnceAndThenOneAtATime() {
        assertThat(admitted(() -> quotas.match(ANN))).isEqualTo(20);
        now.addAndGet(Duration.ofSeconds(3).toNanos());
        assertThat(admitted(() -> quotas.match(ANN))).isEqualTo(1);
        now.addAndGet(Duration.ofHours(1).toNanos());
        assertThat(admitted(() -> quotas.match(ANN))).isEqualTo(20);
        assertOver(() -> quotas.match(ANN), "per-player.matches");
        quotas.match(BOB);
    }

    @Test
    void anIpv6AddressCountsByItsFirst64Bits() {
        assertThat(admitted(() -> quotas.login(address("2001:db8:0:1::1")))).isEqualTo(4);
        assertOver(() -> quotas.login(address("2001:db8:0:1:ffff::2")), "per-address.logins");
        quotas.login(address("2001:db8:0:2::1"));
    }

    @Test
    void roomsThatAPlayerIsRefusedCostTheAddressNothing() {
        assertThat(admitted(() -> quotas.newRoom(ANN, HOME))).isEqualTo(2);
        assertOver(() -> quotas.newRoom(ANN, AWAY), "per-player.new-rooms");
        assertThat(admitted(() -> quotas.newRoom(BOB, HOME))).isEqualTo(1);
        assertOver(() -> quotas.newRoom(BOB, HOME), "per-address.new-rooms");
        quotas.newRoom(BOB, AWAY);
    }

    @Test
    void aMatchFromTheQueueIsANewRoomAndWaitingIsNot() {
        assertThat(admitted(() -> quotas.poll(ANN, HOME, Optional::empty))).isEqualTo(100);
        assertThat(admitted(() -> quotas.poll(ANN, HOME, () -> Optional.of(SEAT))))
                .isEqualTo(2);
        assertOver(() -> quotas.newRoom(ANN, HOME), "per-player.new-rooms");
    }

    @Test
    void onlyWrongInvitesCountAndPastTheLimitARightOneTellsNothing() {
        assertThat(admitted(() -> quotas.tryInvite(ANN, HOME, () -> SEAT))).isEqualTo(100);
        assertThat(admitted(() -> quotas.tryInvite(ANN, HOME, () -> refuse(Code.ROOM_FULL))))
                .isEqualTo(100);
        assertThat(admitted(() -> quotas.tryInvite(ANN, HOME, () -> refuse(Code.NO_SUCH_INVITE))))
                .isEqualTo(2);
        assertOver(() -> quotas.tryInvite(ANN, AWAY, () -> SEAT), "per-player.wrong-invites");
        assertThat(admitted(() -> quotas.tryInvite(BOB, HOME, () -> refuse(Code.NO_SUCH_INVITE))))
                .isEqualTo(1);
        assertOver(() -> quotas.tryInvite(BOB, HOME, () -> SEAT), "per-address.wrong-invites");
    }

    @Test
    void wrongTokensShutOutShortOnesAndNeverLongOnes() {
        String longToken = "x".repeat(Quotas.LONG_TOKEN);
        assertThat(admitted(() -> quotas.tryToken("short", HOME, () -> ANN))).isEqualTo(100);
        assertThat(admitted(() -> quotas.tryToken("short", HOME, () -> refuse(Code.UNAUTHORIZED))))
                .isEqualTo(2);

        assertOver(() -> quotas.tryToken("short", HOME, () -> ANN), "per-address.wrong-tokens");
        assertThat(quotas.tryToken("short", AWAY, () -> ANN)).isEqualTo(ANN);
        assertThat(quotas.tryToken(longToken, HOME, () -> ANN)).isEqualTo(ANN);
    }

    @Test
    void whatSlipsPastTheLimitLengthensTheWait() {
        Throttle throttle = new Throttle("p", 2, "things", now::get);
        IntStream.range(0, 10).forEach(i -> throttle.charge("ann"));
        now.addAndGet(Duration.ofMinutes(2).toNanos());

        assertThat(catchThrowableOfType(OverLimit.class, () -> throttle.check("ann"))
                        .seconds())
                .isEqualTo(150);
        now.addAndGet(Duration.ofSeconds(150).toNanos());
        throttle.check("ann");
    }

    @Test
    void memoryIsBounded() {
        Throttle throttle = new Throttle("p", 2, "things", now::get);
        IntStream.range(0, Throttle.MAX_KEYS + 100).forEach(i -> throttle.take("k" + i));
        assertThat(throttle.size()).isEqualTo(Throttle.MAX_KEYS);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // It never returns.
    private static <T> T refuse(String code) {
        throw new Refusal(code, "No");
    }

    private static void assertOver(Runnable action, String property) {
        assertThatThrownBy(action::run)
                .isInstanceOf(OverLimit.class)
                .hasMessageContaining("tickwire.limits." + property);
    }

    /** How many of a hundred tries get past the limits, whatever their answer. */
    private static long admitted(Runnable action) {
        return IntStream.range(0, 100)
                .filter(i -> !(catchThrowable(action::run) instanceof OverLimit))
                .count();
    }
}
