package io.tickwire.loadtest;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;

/** The processor time that this process had used at some moment, in nanoseconds: in all, and by thread. */
record CpuUsage(long process, Map<Long, Long> threads) {
    static CpuUsage used() {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        Map<Long, Long> threads = new HashMap<>();
        for (long id : bean.isThreadCpuTimeSupported() ? bean.getAllThreadIds() : new long[0]) {
            threads.put(id, bean.getThreadCpuTime(id));
        }
        return new CpuUsage(
                ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean system
                        ? system.getProcessCpuTime()
                        : 0,
                threads);
    }

    long busiestSince(CpuUsage before) {
        return threads.entrySet().stream()
                .mapToLong(thread -> thread.getValue() - before.threads.getOrDefault(thread.getKey(), 0L))
                .max()
                .orElse(0);
    }
}
