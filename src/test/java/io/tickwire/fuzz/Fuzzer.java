package io.tickwire.fuzz;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What Jazzer calls, by these methods' names. {@code fuzz/run} starts it. */
public final class Fuzzer {
    /** For an input of at most 20 kB. Garbage counts too. */
    private static final long MAX_ALLOCATED_BYTES = 32 * 1024 * 1024;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Target TARGET = Target.named(System.getProperty("fuzz.target"));

    private Fuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        List<byte[]> seeds = TARGET.seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(System.getProperty("fuzz.corpus"), "seed-" + i), seeds.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        // The first try may have loaded and instrumented classes.
        if (allocatedFor(input) > MAX_ALLOCATED_BYTES) {
            long again = allocatedFor(input);
            Target.check(again <= MAX_ALLOCATED_BYTES, input.length + " bytes made it allocate " + again);
        }
    }

    private static long allocatedFor(byte[] input) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        TARGET.accepts(input);
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }
}
