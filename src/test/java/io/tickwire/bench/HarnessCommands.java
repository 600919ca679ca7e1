package io.tickwire.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import tools.jackson.databind.json.JsonMapper;

/** Answers the harness in bench/: an order is a line of words, and its answer is "= " and JSON. */
final class HarnessCommands {
    private HarnessCommands() {}

    /** Returns when the harness has gone. */
    static void obey(Function<String[], Object> orders) throws IOException {
        answer(true);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            answer(orders.apply(line.split(" ", -1)));
        }
    }

    private static void answer(Object value) {
        System.out.println("= " + JsonMapper.shared().writeValueAsString(value));
    }
}
