package io.tickwire.cli;

import io.tickwire.client.ClientRoom;
import io.tickwire.client.TickwireClient;
import io.tickwire.client.Transport;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.MatchRequest;
import java.io.PrintWriter;
import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Joins a room and prints, once a second, how its replica follows. */
@Command(name = "watch", description = "Joins a room and shows its replica following the server.")
final class Watch implements Callable<Integer> {
    private static final long SECOND = 1_000_000_000L;
    private static final Duration FRAME = Duration.ofMillis(10);
    private static final String COLUMNS = "%10s %10s %10s %10s %8s  %s%n";

    static final class Which {
        @Option(names = "--type", description = "Any public room of this type (arena).")
        String type = "arena";

        @Option(names = "--room", description = "The public room with this id.")
        @Nullable
        String room;

        @Option(names = "--invite", description = "The private room with this invite code.")
        @Nullable
        String invite;

        MatchRequest request() {
            return room != null
                    ? MatchRequest.room(room)
                    : invite != null ? MatchRequest.invite(invite) : MatchRequest.type(type);
        }
    }

    @Mixin
    ServerOptions server = new ServerOptions();

    @ArgGroup
    Which which = new Which();

    @Option(names = "--play", description = "Takes a player's seat, for rooms that have no place for spectators.")
    boolean play;

    @Option(names = "--duration", description = "Stops after this long, such as 30s; otherwise at Ctrl+C.")
    Duration duration = ChronoUnit.FOREVER.getDuration();

    @Option(names = "--transport", paramLabel = "auto|websocket|quic", description = "What to connect by (auto).")
    String transport = "auto";

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() {
        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        try (TickwireClient client = server.login("watch", Transport.Kind.parse(transport.toLowerCase(Locale.ROOT)));
                ClientRoom room = join(client)) {
            out.printf(
                    "Watching room %s at %s over %s%n",
                    room.match().roomId(), room.match().url(), name(room.transport()));
            out.printf(COLUMNS, "tick", "revision", "entities", "bytes/s", "resyncs", "state");
            for (long second = 0;
                    Duration.ofSeconds(second).compareTo(duration) < 0
                            && room.closeReason().isEmpty();
                    second++) {
                long bytesBefore = room.stats().bytesReceived();
                URI before = room.match().url();
                Transport.Kind over = room.transport();
                pollForASecond(room);
                if (!room.match().url().equals(before)) {
                    out.printf("The room has moved to %s%n", room.match().url());
                }
                if (room.transport() != over) {
                    out.printf("Now over %s%n", name(room.transport()));
                }
                out.printf(
                        COLUMNS,
                        room.tick(),
                        room.revision(),
                        room.world().size(),
                        room.stats().bytesReceived() - bytesBefore,
                        room.stats().resyncs(),
                        room.state().name().toLowerCase(Locale.ROOT));
            }
            return room.closeReason().map(reason -> explain(reason, out)).orElse(0);
        }
    }

    /** Says why the room closed, and returns the exit code. */
    private static int explain(Reason reason, PrintWriter out) {
        out.printf("%s (%s)%n", reason.message(), reason.code());
        return List.of(Reason.DISCONNECTED, Reason.INCOMPATIBLE, Reason.ROOM_FAILED)
                        .contains(reason.code())
                ? 1
                : 0;
    }

    private static String name(Transport.Kind kind) {
        return kind == Transport.Kind.QUIC ? "QUIC" : "WebSocket";
    }

    private ClientRoom join(TickwireClient client) {
        try {
            return client.join(play ? which.request() : which.request().asSpectator());
        } catch (Refusal refusal) {
            if (refusal.code().equals(Reason.INCOMPATIBLE)
                    && refusal.getMessage().contains("lockstep")) {
                throw new Refusal(refusal.code(), "A lockstep room sends no state to watch. See it at /console.");
            } else if (play || !refusal.getMessage().contains("spectator")) {
                throw refusal;
            }
            throw new Refusal(refusal.code(), refusal.getMessage() + ". Add --play to take a seat.");
        }
    }

    private static void pollForASecond(ClientRoom room) {
        for (long start = System.nanoTime();
                System.nanoTime() - start < SECOND && room.closeReason().isEmpty(); ) {
            LockSupport.parkNanos(FRAME.toNanos());
            room.poll();
        }
    }
}
