package io.tickwire.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tickwire.transport.RunningNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Two network namespaces, between which each packet is delayed and may be lost. Their names start with {@code name}. */
record LossyLink(String name) {
    static final String SERVER_ADDRESS = "10.9.0.1";
    static final int LOSS_PERCENT = 5;
    static final int ROUND_TRIP_MS = 100;

    private static final int MTU = 1500;

    /** As packets come in, so that the sender cannot tell. Pings pass, since they measure the delay. */
    private static final String RULES = """
            table ip lossy {
              counter sent {}
              counter lost {}
              counter oversized {}
              chain arrivals {
                type filter hook prerouting priority -300;
                iifname "lo" accept
                meta l4proto icmp accept
                meta length > %d counter name oversized
                counter name sent
                numgen random mod 100 < %d counter name lost drop
              }
            }
            """.formatted(MTU, LOSS_PERCENT);

    /** What was sent to one side, with its IP headers and whether it was lost or not. */
    record Traffic(long packets, long bytes, long lost, long oversized) {
        static final Traffic NONE = new Traffic(0, 0, 0, 0);

        Traffic plus(Traffic more) {
            return new Traffic(
                    packets + more.packets, bytes + more.bytes, lost + more.lost, oversized + more.oversized);
        }
    }

    String server() {
        return name + "-server";
    }

    String clients() {
        return name + "-clients";
    }

    /** Returns what makes the delay. */
    String create(Path scratch) throws IOException {
        if (!run("id", "-u").strip().equals("0")) {
            throw new IllegalStateException("This benchmark needs root, to make network namespaces");
        }
        require("ip tc nft ping", "iproute2, nftables and iputils-ping");
        run("ip", "netns", "add", server());
        run("ip", "netns", "add", clients());
        boolean netem = hasNetem();
        if (netem) {
            in(server(), "ip link add near type veth peer name far");
        } else {
            require("vde_switch wirefilter", "vde-switch and vde-wirefilter, since this kernel has no netem");
            joinByVde(scratch);
        }
        in(server(), "ip link set far netns " + clients());
        Path rules = Files.writeString(scratch.resolve("rules.nft"), RULES);
        configure(server(), "near", SERVER_ADDRESS, netem, rules);
        configure(clients(), "far", "10.9.0.2", netem, rules);
        return netem ? "netem" : "vde";
    }

    /** Also ends whatever runs in the namespaces, all of which was started for them. */
    void remove() {
        for (String side : List.of(clients(), server())) {
            if (Files.exists(Path.of("/var/run/netns", side))) {
                run("ip", "netns", "pids", side)
                        .lines()
                        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                        .forEach(ProcessHandle::destroyForcibly);
                run("ip", "netns", "delete", side);
            }
        }
    }

    /** Since the last call. */
    Traffic takeTrafficTo(String side) {
        Map<String, JsonNode> counters = new HashMap<>();
        for (JsonNode entry : JsonMapper.shared()
                .readTree(in(side, "nft -j reset counters table ip lossy"))
                .path("nftables")) {
            counters.put(entry.path("counter").path("name").asString(""), entry.path("counter"));
        }
        Function<String, JsonNode> counter = key -> Objects.requireNonNull(counters.get(key), key);
        return new Traffic(
                counter.apply("sent").path("packets").asLong(),
                counter.apply("sent").path("bytes").asLong(),
                counter.apply("lost").path("packets").asLong(),
                counter.apply("oversized").path("packets").asLong());
    }

    /** Pings for that long, and gives the round trips in nanoseconds. */
    List<Long> ping(Duration time) {
        return Pattern.compile("time=([\\d.]+) ms")
                .matcher(in(clients(), "ping -n -i 0.5 -w " + time.toSeconds() + " " + SERVER_ADDRESS))
                .results()
                .map(match -> (long) (Double.parseDouble(match.group(1)) * 1e6))
                .toList();
    }

    static ProcessBuilder process(String side, List<String> command) {
        return new ProcessBuilder(Stream.concat(Stream.of("ip", "netns", "exec", side), command.stream())
                .toList());
    }

    private boolean hasNetem() {
        try {
            in(server(), "tc qdisc add dev lo root netem");
        } catch (IllegalStateException unknownQdisc) {
            return false;
        }
        in(server(), "tc qdisc delete dev lo root");
        return true;
    }

    /** Each program lasts until its input ends, which is with this process at the latest. */
    private void joinByVde(Path scratch) throws IOException {
        Path hub = scratch.resolve("hub");
        in(server(), "ip tuntap add near mode tap");
        in(server(), "ip tuntap add far mode tap");
        in(server(), "ip link set far up");
        start(scratch, "vde_switch", "--hub", "--tap", "near", "--sock", hub.toString());
        RunningNode.until(() -> Files.exists(hub.resolve("ctl")));
        start(scratch, "wirefilter", "-v", hub + ":tap://far", "-d", String.valueOf(ROUND_TRIP_MS / 2));
        // A tap can change namespaces only once it is open.
        RunningNode.until(() -> in(server(), "ip link show far").contains("LOWER_UP"));
    }

    private void start(Path scratch, String... command) throws IOException {
        process(server(), List.of(command))
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve(command[0] + ".log").toFile())
                .start();
    }

    private static void configure(String side, String device, String address, boolean netem, Path rules) {
        // Without offload, so that a loss is that of one packet.
        in(side, "ip link set " + device + " mtu " + MTU + " gso_max_segs 1 up");
        in(side, "ip link set lo up");
        in(side, "ip address add " + address + "/24 dev " + device);
        if (netem) {
            in(side, "tc qdisc add dev " + device + " root netem delay " + ROUND_TRIP_MS / 2 + "ms");
        }
        run("ip", "netns", "exec", side, "nft", "-f", rules.toString());
    }

    private static void require(String programs, String packages) {
        for (String program : programs.split(" ", -1)) {
            if (run("sh", "-c", "command -v " + program + " || true").isBlank()) {
                throw new IllegalStateException(program + " is missing. Install the packages " + packages);
            }
        }
    }

    private static String in(String side, String command) {
        return run(("ip netns exec " + side + " " + command).split(" "));
    }

    private static String run(String... command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(String.join(" ", command) + " failed: " + output.strip());
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
