package io.tickwire.admin;

import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.standalone.Standalone;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RecordingRoutesTest {
    private static final String TOKEN = "the-admin-token-of-the-tests";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    static Path folder;

    private static ConfigurableApplicationContext server;

    @BeforeAll
    static void start() {
        server = Standalone.application()
                .run(
                        "--server.port=0",
                        "--server.address=127.0.0.1",
                        "--tickwire.admin.token=" + TOKEN,
                        "--tickwire.recordings.types=duel",
                        "--tickwire.recordings.directory=" + folder);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aRoomIsRecordedListedDownloadedAndDeleted() throws IOException {
        JsonNode created = call(201, "POST /rooms {\"type\":\"arena\"}");
        String room = "/rooms/" + created.path("id").asString();
        assertThat(created.has("recording")).isFalse();
        String id = call(201, "POST " + room + "/recording").path("id").asString();
        String path = "/recordings/" + id;

        assertThat(call(201, "POST " + room + "/recording").path("id").asString())
                .isEqualTo(id);
        assertThat(call(200, "GET " + room).path("recording").asString()).isEqualTo(id);
        JsonNode live = call(200, "GET " + path);
        assertThat(live.path("live").asBoolean()).isTrue();
        assertThat(live.propertyNames())
                .containsExactlyInAnyOrder(
                        "id roomId type lockstep startedAt bytes live tickRate firstTick lastTick complete"
                                .split(" ", -1));

        call(204, "DELETE " + room + "/recording");
        call(204, "DELETE " + room + "/recording");
        JsonNode ended = call(200, "GET " + path);
        assertThat(ended.path("complete").asBoolean()).isTrue();
        assertThat(ended.path("live").asBoolean()).isFalse();
        assertThat(ended.path("endReason").asString()).contains("admin stopped");
        assertThat(call(200, "GET /recordings?page=0").path("items").findValuesAsString("id"))
                .contains(id);
        assertThat(call(200, "GET " + path + "/state").path("entities")).isNotEmpty();
        assertThat(call(400, "GET " + path + "/state?tick=999999")
                        .path("detail")
                        .asString())
                .contains("tick must be a whole number from");
        call(400, "GET " + path + "/state?tick=x");

        HttpResponse<byte[]> file = send(TOKEN, "GET " + path + "/file");
        assertThat(file.body()).isEqualTo(Files.readAllBytes(folder.resolve(id + ".twr")));
        assertThat(file.headers().firstValue("Content-Type")).contains("application/octet-stream");
        assertThat(file.headers().firstValue("Content-Disposition"))
                .contains("attachment; filename=\"" + id + ".twr\"");
        assertThat(send("wrong", "GET " + path + "/file").statusCode()).isEqualTo(401);

        call(204, "DELETE " + path);
        call(404, "GET " + path + "/file");
        assertThat(folder.resolve(id + ".twr")).doesNotExist();
    }

    @Test
    void aListedTypeIsRecordedFromTheStartAndCanBeReadAndDeletedWhileLive() {
        JsonNode created = call(201, "POST /rooms {\"type\":\"duel\"}");
        String path = "/recordings/" + created.path("recording").asString();
        JsonNode now = call(200, "GET /rooms/" + created.path("id").asString() + "/state");
        JsonNode recorded = call(200, "GET " + path + "/state?tick=" + now.path("tick"));

        assertThat(call(200, "GET " + path).path("firstTick").asLong(-1)).isZero();
        assertThat(recorded.path("entities")).isNotEmpty().isEqualTo(now.path("entities"));
        assertThat(recorded.path("singletons")).isEqualTo(now.path("singletons"));
        call(204, "DELETE " + path);
        assertThat(call(200, "GET /rooms/" + created.path("id").asString()).has("recording"))
                .isFalse();
    }

    @Test
    void aFileThatIsNoRecordingIsListedSoThatItCanBeDeleted() throws IOException {
        Files.writeString(folder.resolve("junk.twr"), "nothing of the kind");

        assertThat(call(200, "GET /recordings").path("items").findValuesAsString("id"))
                .contains("junk");
        assertThat(call(400, "GET /recordings/junk").path("detail").asString()).contains("not a Tickwire recording");
        call(204, "DELETE /recordings/junk");
        call(404, "POST /rooms/none/recording");
    }

    @Test
    void anEmptyFileIsAnEmptyDownload() throws IOException {
        Files.createFile(folder.resolve("empty.twr"));

        HttpResponse<byte[]> file = send(TOKEN, "GET /recordings/empty/file");

        assertThat(file.statusCode()).isEqualTo(200);
        assertThat(file.body()).isEmpty();
    }

    private static JsonNode call(int status, String line) {
        HttpResponse<byte[]> response = send(TOKEN, line);
        JsonNode body = JsonMapper.shared().readTree(response.body());
        assertThat(response.statusCode()).as(line + " " + body).isEqualTo(status);
        return body;
    }

    private static HttpResponse<byte[]> send(String token, String line) {
        String[] parts = (line + " ").split(" ", 3);
        String port = server.getEnvironment().getProperty("local.server.port");
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/admin" + parts[1]))
                .method(parts[0], HttpRequest.BodyPublishers.ofString(parts[2]))
                .header("Authorization", "Bearer " + token)
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray()).join();
    }
}
