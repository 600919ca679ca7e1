package io.tickwire.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Set, flush and encode: 10,000 entities of which 2,500 move, for one viewer. Its checksums are included. */
@State(Scope.Thread)
public class CoreBenchmark {
    static final int MOVERS = 2_500;

    final BareRoom room = new BareRoom(Scene.roomType(10_000, MOVERS).build(), 1);

    @Benchmark
    public long tick() {
        return room.tick();
    }
}
