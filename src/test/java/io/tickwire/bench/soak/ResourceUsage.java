package io.tickwire.bench.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;

/** What the server's process holds, measured from inside it after a full collection. It needs Linux. */
final class ResourceUsage {
    static final double MB = 1 << 20;

    private ResourceUsage() {}

    static Map<String, Double> read(MeterRegistry meters) throws IOException, JMException {
        System.gc();
        // The heap has a fixed size and is touched at start-up, so all of it is resident.
        double heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted() / MB;
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        String status = Files.readString(Path.of("/proc/self/status"));
        Map<String, Double> vitals = new TreeMap<>();
        vitals.put("heap_mb", liveHeapBytes() / MB);
        vitals.put("resident_less_heap_mb", number(status, "VmRSS:\\s+(\\d+)") / 1024 - heap);
        vitals.put("tracked_less_heap_mb", number(nativeMemory(), "Total: .*committed=(\\d+)KB") / 1024 - heap);
        vitals.put("direct_buffers_mb", directBytes() / MB);
        vitals.put("threads", number(status, "Threads:\\s+(\\d+)"));
        vitals.put("open_files", (double) system.getOpenFileDescriptorCount());
        vitals.put("connections", meters.get("tickwire.connections").gauge().value());
        vitals.put("server_cpu_seconds", system.getProcessCpuTime() / 1e9);
        meters.forEachMeter(meter -> {
            if (meter instanceof Counter counter && meter.getId().getName().startsWith("tickwire.")) {
                vitals.merge(nameForAllTypes(counter), counter.count(), Double::sum);
            }
        });
        return vitals;
    }

    /** Such as {@code tickwire.resyncs.backlog}. */
    private static String nameForAllTypes(Counter counter) {
        return counter.getId().getName()
                + counter.getId().getTags().stream()
                        .filter(tag -> !tag.getKey().equals("type"))
                        .map(Tag::getValue)
                        .map("."::concat)
                        .collect(Collectors.joining());
    }

    private static double liveHeapBytes() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToDouble(pool -> (double) pool.getCollectionUsage().getUsed())
                .sum();
    }

    private static double directBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToDouble(pool -> (double) pool.getMemoryUsed())
                .sum();
    }

    private static String nativeMemory() throws JMException {
        return (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "vmNativeMemory",
                        new Object[] {new String[] {"summary"}},
                        new String[] {String[].class.getName()});
    }

    private static double number(String text, String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        if (!found.find()) {
            throw new IllegalStateException("No " + pattern + " in " + text);
        }
        return Double.parseDouble(found.group(1));
    }
}
