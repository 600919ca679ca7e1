package io.tickwire.cli;

import io.tickwire.client.TickwireClient;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which every command finds a server and logs in. */
final class ServerOptions {
    @Option(names = "--url", defaultValue = "http://localhost:8080", description = "The server (${DEFAULT-VALUE}).")
    String url = "";

    @Option(names = "--api-path", defaultValue = "/api", description = "Where it has its routes (${DEFAULT-VALUE}).")
    String apiPath = "";

    @Option(
            names = "--token",
            defaultValue = "${env:TICKWIRE_TOKEN}",
            description = "A player's token, or set TICKWIRE_TOKEN. Without one it logs in as a guest.")
    @Nullable
    String token;

    TickwireClient login(String guestName) {
        TickwireClient.Builder builder = TickwireClient.builder(url).apiPath(apiPath);
        String given = token;
        if (given != null) {
            return builder.token(() -> given).build();
        }
        TickwireClient client = builder.build();
        client.loginAsGuest(guestName);
        return client;
    }
}
