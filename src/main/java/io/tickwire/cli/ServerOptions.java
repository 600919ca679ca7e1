package io.tickwire.cli;

import io.tickwire.client.TickwireClient;
import io.tickwire.client.Transport;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The options with which every command finds a server and logs in. */
final class ServerOptions {
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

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

    TickwireClient login(String guestName, Optional<Transport.Kind> only) {
        TickwireClient.Builder builder = TickwireClient.builder(url).apiPath(apiPath);
        only.ifPresent(builder::insistOn);
        String given = token();
        if (given != null) {
            return builder.token(() -> given).build();
        }
        TickwireClient client = builder.build();
        client.loginAsGuest(guestName);
        return client;
    }

    /** Logs in and reads a player's route that the client has no method for. */
    JsonNode get(String guestName, String path) throws InterruptedException {
        TickwireClient client = TickwireClient.builder(url).apiPath(apiPath).build();
        String bearer = Objects.requireNonNullElseGet(
                token(), () -> client.loginAsGuest(guestName).token());
        URI uri = URI.create(url.strip().replaceAll("/+$", "") + ("/" + apiPath + path).replaceAll("/+", "/"));
        HttpRequest request = HttpRequest.newBuilder(uri)
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(TIMEOUT)
                .header("Authorization", "Bearer " + bearer)
                .build();
        try {
            HttpResponse<String> response =
                    HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
            JsonNode answer = JsonMapper.shared().readTree(response.body());
            if (response.statusCode() != 200) {
                throw new IllegalArgumentException(
                        answer.path("detail").asString(uri + " answered with status " + response.statusCode()));
            }
            return answer;
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot reach " + uri + ": " + e, e);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(uri + " did not answer with JSON; is it a Tickwire server?", e);
        }
    }

    /** The JDK would refuse a bad one too, but with the token in its message. */
    private @Nullable String token() {
        if (token != null && !token.strip().matches("\\p{Graph}+")) {
            throw new IllegalArgumentException("The token is empty, or has characters that no token has");
        }
        return token == null ? null : token.strip();
    }
}
