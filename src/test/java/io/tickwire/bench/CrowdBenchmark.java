package io.tickwire.bench;

import io.tickwire.game.Visibility;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A whole tick of 10,000 entities, of which 2,500 move, for 200 moving viewers with a radius of 100. */
@State(Scope.Thread)
public class CrowdBenchmark {
    static final int VIEWERS = 200;

    final BareRoom room = new BareRoom(
            Scene.roomType(10_000 - VIEWERS, 2_500 - VIEWERS)
                    .visibility(Visibility.radius(Scene.Body.class, 100))
                    .onJoin((world, player) -> {
                        world.set(player, Scene.randomBody(world.random()));
                        world.set(player, Scene.randomVelocity(world.random()));
                    })
                    .build(),
            VIEWERS);

    @Benchmark
    public long tick() {
        return room.tick();
    }
}
