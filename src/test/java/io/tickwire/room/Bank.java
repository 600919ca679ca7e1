package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.replication.FullStateCache;
import io.tickwire.room.context.NodeServices;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.StoredSave;
import io.tickwire.room.context.Telemetry;
import io.tickwire.save.SavedWorld;
import io.tickwire.schema.Replicated;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** A game for the tests of checkpoints, at 20 ticks a second, and one life of a room that is ticked by hand. */
final class Bank {
    @Replicated(to = Replicated.To.OWNER)
    record Account(int coins) {}

    /** Server only, like the timer and the dice that change it. */
    record Vault(long secret) {}

    record Hooks(String run) {}

    record Walk(int by) {}

    record Pay(int coins) {}

    record Balance(int coins) {}

    record Paid(int coins) {}

    record Audit() {}

    record Order(String what) {}

    private static final Validator VALIDATOR =
            Validation.buildDefaultValidatorFactory().getValidator();

    final FakeSink sink = new FakeSink();
    final List<Runnable> calls = new ArrayList<>();
    final List<Reason> closings = new ArrayList<>();
    final Room room;
    final World world;

    Bank(RoomType.Builder game) {
        this(game.build(), 1, Optional.empty());
    }

    Bank(RoomType type, long epoch, Optional<byte[]> checkpoint) {
        RoomFactory factory =
                new RoomFactory(new FullStateCache(1 << 20), VALIDATOR, (id, call) -> calls.add(call), new Telemetry() {
                    @Override
                    public void closed(String name, Reason reason) {
                        closings.add(reason);
                    }
                });
        RoomSetup setup = new RoomSetup("r", type, Map.of(), true, Optional.empty(), Optional.empty(), false, 7, epoch);
        room = checkpoint
                .map(bytes -> factory.open(setup, sink, NodeServices.NONE, Optional.of(StoredSave.of(bytes, true))))
                .orElseGet(() -> factory.create(setup, sink));
        world = room.world();
    }

    static RoomType.Builder game() {
        return withoutPay().command(Pay.class, Balance.class, Bank::pay);
    }

    static RoomType.Builder withoutPay() {
        return RoomType.named("bank")
                .tickRate(20)
                .maxPlayers(4)
                .maxSpectators(1)
                .reconnectWindow(Duration.ofSeconds(30))
                .reservationTimeout(Duration.ofSeconds(5))
                .components(Account.class, Vault.class, Hooks.class)
                .input(Walk.class)
                .events(Paid.class)
                .effect(Audit.class, (world, audit) -> audit(world))
                .onCreate(world -> {
                    world.setSingleton(new Hooks("create"));
                    audit(world);
                })
                .onJoin((world, player) -> world.set(player, new Account(0)))
                .onDrop((world, player) -> note(world, "drop"))
                .onResume((world, player) -> note(world, "resume"))
                .command(Order.class, (world, player, order) -> {
                    switch (order.what()) {
                        case "lock" -> world.lock();
                        case "close" -> world.close("over");
                        default -> world.kick(world.players().get(1), "out");
                    }
                });
    }

    static void note(World world, String hook) {
        world.setSingleton(new Hooks(world.singleton(Hooks.class).run() + " " + hook));
    }

    private static void audit(World world) {
        world.setSingleton(new Vault(world.random().nextLong()));
        world.after(Duration.ofMillis(350), new Audit());
    }

    static Balance pay(World world, Entity player, Pay pay) {
        if (pay.coins() < 0) {
            throw new Refusal("negative", "Pay in, not out");
        }
        int coins = world.get(player, Account.class).coins() + pay.coins();
        world.set(player, new Account(coins));
        world.emit(new Paid(pay.coins()));
        world.call(() -> coins, (later, result) -> {}, (later, failure) -> {});
        return new Balance(coins);
    }

    Bank tick(int times) {
        for (int i = 0; i < times; i++) {
            room.tick();
        }
        return this;
    }

    FakeLink join(String player) {
        FakeLink link = new FakeLink(room, player, false, OptionalLong.empty());
        tick(1);
        return link;
    }

    FakeLink resume(String player, FakeLink former) {
        FakeLink link = new FakeLink(
                room, player, false, OptionalLong.of(former.welcome().session()));
        tick(1);
        return link;
    }

    Suspension suspend() {
        CompletableFuture<Suspension> suspension = room.control().suspend();
        tick(1);
        return Objects.requireNonNull(suspension.getNow(null));
    }

    Bank move() {
        return restore(suspend().checkpoint().orElseThrow().get());
    }

    Bank restore(byte[] checkpoint) {
        return new Bank(room.setup().type(), room.setup().epoch() + 1, Optional.of(checkpoint));
    }

    int coins(FakeLink link) {
        return world.get(link.welcome().player(), Account.class).coins();
    }

    String hooks() {
        return world.singleton(Hooks.class).run();
    }

    /** All of the world, to compare. */
    byte[] saved() {
        return SavedWorld.write(world.snapshot(), room.setup().type().rules());
    }
}
