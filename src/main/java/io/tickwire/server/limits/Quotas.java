package io.tickwire.server.limits;

import io.tickwire.Internal;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** What one player, and one address, may do on this node. Its methods throw {@link OverLimit}. Safe for any thread. */
@Internal
public final class Quotas {
    /** A token of this length is taken to be beyond guessing. Guests' tokens, JWTs and generated ones have it. */
    static final int LONG_TOKEN = 32;

    /** Twice what a waiting client needs, so that a strict limit on matches never throws it out of the queue. */
    private static final int MIN_POLLS = 120;

    /** Connections at once, and the rest in a minute. */
    public record PerPlayer(int connections, int matches, int newRooms, int wrongInvites) {}

    /** Connections at once, and the rest in a minute. */
    public record PerAddress(int connections, int logins, int newRooms, int wrongInvites, int wrongTokens) {}

    private record Both(Throttle players, Throttle addresses) {
        void check(Identity player, InetAddress address) {
            players.check(player.id());
            addresses.check(keyOf(address));
        }

        void charge(Identity player, InetAddress address) {
            players.charge(player.id());
            addresses.charge(keyOf(address));
        }
    }

    public final PerPlayer perPlayer;
    public final PerAddress perAddress;
    private final Throttle logins;
    private final Throttle matches;
    private final Throttle polls;
    private final Throttle wrongTokens;
    private final Both newRooms;
    private final Both wrongInvites;

    public Quotas(PerPlayer player, PerAddress address, LongSupplier clock) {
        perPlayer = player;
        perAddress = address;
        logins = new Throttle("per-address.logins", address.logins, "logins", clock);
        matches = new Throttle("per-player.matches", player.matches, "matchmaking requests", clock);
        polls = new Throttle("per-player.matches", Math.max(player.matches, MIN_POLLS), "polls of the queue", clock);
        wrongTokens = new Throttle("per-address.wrong-tokens", address.wrongTokens, "wrong tokens", clock);
        newRooms = new Both(
                new Throttle("per-player.new-rooms", player.newRooms, "new rooms", clock),
                new Throttle("per-address.new-rooms", address.newRooms, "new rooms", clock));
        wrongInvites = new Both(
                new Throttle("per-player.wrong-invites", player.wrongInvites, "wrong invite codes", clock),
                new Throttle("per-address.wrong-invites", address.wrongInvites, "wrong invite codes", clock));
    }

    public static Quotas none(LongSupplier clock) {
        int any = Integer.MAX_VALUE;
        return new Quotas(new PerPlayer(any, any, any, any), new PerAddress(any, any, any, any, any), clock);
    }

    /** An IPv6 subscriber has at least a whole /64 to choose from. */
    public static String keyOf(InetAddress address) {
        return HexFormat.of().formatHex(address.getAddress(), 0, address instanceof Inet6Address ? 8 : 4);
    }

    public void login(InetAddress address) {
        logins.take(keyOf(address));
    }

    public void match(Identity player) {
        matches.take(player.id());
    }

    public synchronized void newRoom(Identity player, InetAddress address) {
        newRooms.check(player, address);
        newRooms.charge(player, address);
    }

    /** A match from the queue is a new room for each of its players. */
    public <T> Optional<T> poll(Identity player, InetAddress address, Supplier<Optional<T>> poll) {
        polls.take(player.id());
        newRooms.check(player, address);
        Optional<T> match = poll.get();
        if (match.isPresent()) {
            newRooms.charge(player, address);
        }
        return match;
    }

    /** Past the limit a right code is refused too, or the answers would still tell right from wrong. */
    public <T> T tryInvite(Identity player, InetAddress address, Supplier<T> lookUp) {
        wrongInvites.check(player, address);
        try {
            return lookUp.get();
        } catch (Refusal refusal) {
            if (refusal.code().equals(Code.NO_SUCH_INVITE)) {
                wrongInvites.charge(player, address);
            }
            throw refusal;
        }
    }

    /**
     * Past the limit no short token is looked at, which stops a guesser. A long one always is, so the guesser cannot
     * lock out those who share the address.
     */
    public <T> T tryToken(String token, InetAddress address, Supplier<T> check) {
        if (token.length() >= LONG_TOKEN) {
            return check.get();
        }
        wrongTokens.check(keyOf(address));
        try {
            return check.get();
        } catch (Refusal refusal) {
            wrongTokens.charge(keyOf(address));
            throw refusal;
        }
    }
}
