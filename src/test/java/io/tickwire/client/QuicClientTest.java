package io.tickwire.client;

import static io.tickwire.client.Transport.Kind.QUIC;
import static io.tickwire.client.Transport.Kind.WEBSOCKET;
import static io.tickwire.transport.RunningNode.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.client.UdpRelay.Weather;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.schema.Replicated;
import io.tickwire.testkit.Kites;
import io.tickwire.transport.RunningNode;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;

/** Real clients and a real server, whose QUIC port is behind a relay. */
class QuicClientTest {
    private static final int COMMANDS = 40;

    @Replicated
    public record Total(int count, int drops) {}

    @Replicated
    public record Walked(long steps) {}

    public record Stride(int length) {}

    public record Add() {}

    public record Added(Entity by, int count) {}

    static class Host {
        @Bean
        RoomType ledger() {
            return RoomType.named("ledger")
                    .tickRate(30)
                    .components(Total.class, Walked.class)
                    .input(Stride.class)
                    .events(Added.class)
                    .onJoin((world, player) -> world.set(player, new Total(0, 0)))
                    .onJoin((world, player) -> world.set(player, new Walked(0)))
                    .onDrop((world, player) -> {
                        Total total = world.get(player, Total.class);
                        world.set(player, new Total(total.count, total.drops + 1));
                    })
                    .systems(world -> world.query(Stride.class, Walked.class)
                            .forEach((player, stride, walked) ->
                                    world.set(player, new Walked(walked.steps + stride.length))))
                    .command(Add.class, Added.class, (world, player, add) -> {
                        Total total = world.get(player, Total.class);
                        world.set(player, new Total(total.count + 1, total.drops));
                        world.emit(new Added(player, total.count + 1));
                        return new Added(player, total.count + 1);
                    })
                    .build();
        }

        @Bean
        RoomType kites() {
            return Kites.roomType();
        }
    }

    /** Is loaded where parts of Netty are not. */
    public static final class Stranger implements BiFunction<String, Boolean, String> {
        @Override
        public String apply(String url, Boolean insists) {
            TickwireClient.Builder builder = TickwireClient.builder(url);
            try (TickwireClient client = (insists ? builder.insistOn(QUIC) : builder).build()) {
                client.loginAsGuest("stranger");
                try (ClientRoom room = client.join("counter")) {
                    return room.transport() + " although offered "
                            + room.match().address().quic().isPresent();
                }
            } catch (Refusal refusal) {
                return String.valueOf(refusal.getMessage());
            }
        }
    }

    private static final UdpRelay RELAY = new UdpRelay(9);
    private static RunningNode node;
    private final List<TickwireClient> clients = new ArrayList<>();

    @BeforeAll
    static void start() {
        node = RunningNode.start(
                List.of(Host.class), "tickwire.quic.port=0", "tickwire.quic.public-port=" + RELAY.port());
        RELAY.serverPort = node.context().getEnvironment().getRequiredProperty("local.tickwire.quic.port", int.class);
    }

    @AfterAll
    static void stop() {
        node.close();
        RELAY.close();
    }

    @AfterEach
    void closeClients() {
        RELAY.weather = Weather.CLEAR;
        clients.forEach(TickwireClient::close);
    }

    @Test
    void throughLossDuplicatesAndReorderingTheReplicaEqualsThatOfAWebSocket() {
        MatchRequest room = open("ledger");
        ClientRoom near = client(WEBSOCKET).join(room);
        ClientRoom far = client(QUIC).join(room);
        List<ClientRoom> both = List.of(near, far);
        RELAY.weather = Weather.LOSSY;
        List<Added> events = new ArrayList<>();
        List<Added> answers = new ArrayList<>();
        List<Added> beforeTheirState = new ArrayList<>();
        Consumer<Added> check = added -> {
            if (far.world().get(added.by, Total.class).count < added.count) {
                beforeTheirState.add(added);
            }
        };
        far.onEvent(Added.class, (at, added) -> check.andThen(events::add).accept(added));

        for (int i = 0; i < COMMANDS; i++) {
            far.input(new Stride(1 + i));
            near.input(new Stride(1));
            var unused = far.command(new Add(), Added.class).thenAccept(check.andThen(answers::add));
            var unusedToo = near.command(new Add(), Added.class);
            long tick = near.tick();
            play(both, () -> near.tick() >= tick + 3);
        }
        both.forEach(player -> player.input(new Stride(0)));
        play(both, () -> answers.size() == COMMANDS && events.size() >= 2 * COMMANDS);
        play(both, () -> near.revision() == far.revision() && contents(far).equals(contents(near)));

        assertThat(answers).extracting(Added::count).isEqualTo(oneTo(COMMANDS));
        assertThat(beforeTheirState).isEmpty();
        assertThat(both).allSatisfy(player -> {
            assertThat(events.stream()
                            .filter(added -> added.by.equals(player.player()))
                            .map(Added::count))
                    .isEqualTo(oneTo(COMMANDS));
            assertThat(far.world().get(player.player(), Total.class)).isEqualTo(new Total(COMMANDS, 0));
            assertThat(far.world().get(player.player(), Walked.class).steps).isPositive();
            assertThat(player.stats().resyncs() + player.stats().reconnects()).isZero();
        });
        assertThat(both).extracting(JoinedRoom::transport).containsExactly(WEBSOCKET, QUIC);
        assertThat(List.of(RELAY.lost, RELAY.duplicated, RELAY.overtaken))
                .allSatisfy(count -> assertThat(count).hasValueGreaterThan(10));
    }

    @Test
    void throughTheSameLockstepEndsWithEqualChecksums() {
        MatchRequest room = open("kites");
        LockstepSettings kites = LockstepSettings.of(Kites.roomType());
        LockstepRoom near = client(WEBSOCKET).joinLockstep(room, kites);
        LockstepRoom far = client(QUIC).joinLockstep(room, kites);
        List<LockstepRoom> both = List.of(near, far);
        RELAY.weather = Weather.LOSSY;
        Random dice = new Random(1);

        for (int i = 0; i < 60; i++) {
            both.forEach(player -> player.input(new Kites.Pad(dice.nextInt(3) - 1, dice.nextBoolean())));
            long tick = near.confirmedTick();
            play(both, () -> near.confirmedTick() >= tick + 4);
        }
        long end = near.confirmedTick();
        play(both, () -> far.confirmedTick() >= end);

        assertThat(checksums(far, end)).hasSize(200).isEqualTo(checksums(near, end));
        assertThat(near.confirmedWorld().get(far.player(), Kites.Spot.class).score())
                .isPositive();
        assertThat(both)
                .allSatisfy(player -> assertThat(player.stats().desyncs()
                                + player.stats().resyncs()
                                + player.stats().reconnects())
                        .isZero());
    }

    @Test
    void itFallsBackWhileUdpIsBlockedAndReturnsWithoutADrop() {
        RELAY.weather = Weather.BLOCKED;
        ClientRoom room = client(null).join(open("ledger"));
        assertThat(room.transport()).isEqualTo(WEBSOCKET);

        RELAY.weather = Weather.CLEAR;
        play(List.of(room), () -> room.transport() == QUIC);
        assertThat(room.world().get(room.player(), Total.class)).isEqualTo(new Total(0, 0));

        RELAY.weather = Weather.BLOCKED;
        CompletableFuture<Added> answer = room.command(new Add(), Added.class);
        play(List.of(room), answer::isDone);
        assertThat(room.world().get(room.player(), Total.class)).isEqualTo(new Total(1, 0));
        assertThat(room.transport()).isEqualTo(WEBSOCKET);
    }

    @Test
    void twoRoomsShareAThreadWhichCloseEndsAfterTheLeaveHasArrived() {
        Set<Thread> before = quicThreads();
        MatchRequest room = open("ledger");
        ClientRoom witness = client(WEBSOCKET).join(room);
        TickwireClient client = client(QUIC);
        ClientRoom leaver = client.join(room);
        ClientRoom other = client.join(open("counter"));
        play(List.of(witness), () -> witness.world().exists(leaver.player()));
        until(() -> quicThreads().size() == before.size() + 1);

        leaver.leave();
        client.close();

        assertThat(quicThreads()).isSubsetOf(before);
        play(
                List.of(witness, other),
                () -> !witness.world().exists(leaver.player())
                        && other.closeReason().isPresent());
    }

    @ParameterizedTest
    @ValueSource(strings = {"netty-", "netty-codec-native-quic"})
    @SuppressWarnings("unchecked")
    void withoutTheLibraryItUsesWebSocketOrSaysWhatIsMissing(String missing) throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!new File(entry).getName().startsWith(missing)) {
                path.add(new File(entry).toURI().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            var stranger = (BiFunction<String, Boolean, String>)
                    loader.loadClass(Stranger.class.getName()).getConstructor().newInstance();
            String url = node.url("http", "").toString();

            assertThat(stranger.apply(url, false)).isEqualTo("WEBSOCKET although offered true");
            assertThat(stranger.apply(url, true)).contains("QUIC needs io.netty:netty-codec-native-quic");
        }
    }

    private TickwireClient client(Transport.@Nullable Kind only) {
        String token = node.guest();
        TickwireClient.Builder builder = TickwireClient.builder(
                        node.url("http", "").toString())
                .token(() -> token)
                .components(Total.class, Walked.class);
        TickwireClient client = (only == null ? builder : builder.insistOn(only)).build();
        clients.add(client);
        return client;
    }

    private static MatchRequest open(String type) {
        return MatchRequest.room(node.open(type).setup().id());
    }

    private static void play(List<? extends JoinedRoom> rooms, BooleanSupplier done) {
        until(() -> {
            rooms.forEach(JoinedRoom::poll);
            return done.getAsBoolean();
        });
    }

    private static List<Integer> oneTo(int last) {
        return IntStream.rangeClosed(1, last).boxed().toList();
    }

    private static List<Record> contents(ClientRoom room) {
        return room.world().entities().stream()
                .flatMap(entity -> room.world().components(entity).stream())
                .toList();
    }

    private static List<Long> checksums(LockstepRoom room, long end) {
        return room.log().stream()
                .filter(frame -> frame.tick() > end - 200 && frame.tick() <= end)
                .map(frame -> frame.checksum().orElseThrow())
                .toList();
    }

    private static Set<Thread> quicThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("tickwire-client-quic"))
                .collect(Collectors.toSet());
    }
}
