package io.tickwire.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PlayerRoutesTest extends OnServer {
    private static final String MATCH = "POST /api/matches";
    private static final String QUEUE = "POST /api/queue";
    private static final String TABLE = "{'type':'table'}";

    @Test
    void aPlayerReadsTheSchemasWithNothingThatIsServerOnly() {
        String token = guest();
        assertThat(column(call(token, "GET /api/types").is(200).path("items"), "name"))
                .contains("table", "locked");
        var items = call(token, "GET /api/types?type=TABLE").is(200).path("items");
        assertThat(column(items, "name")).containsExactly("table");
        assertThat(column(items.at("/0/schema/components"), "name"))
                .contains("Clock", "Hand")
                .doesNotContain("Oddities");
        call(token, "GET /api/types?type=chess").isProblem(400, "no-such-type");
        call(null, "GET /api/types").isProblem(401, "unauthorized");
    }

    @Test
    void aGuestGetsATokenThatSaysWhoTheyAre() {
        Answer login = call(null, "POST /api/guests", "{'name':'Zoë <b>'}");
        JsonNode guest = login.is(201);

        assertThat(login.header("Cache-Control")).isEqualTo("no-store");
        assertThat(guest.propertyNames()).containsExactly("playerId", "token", "name", "expiresIn");
        assertThat(call(guest.path("token").asString(), "GET /api/me").is(200))
                .isEqualTo(json("{'playerId':" + guest.path("playerId") + ",'name':'Zoë <b>'}"));
    }

    @Test
    void aGuestNeedsNoBodyButNoEndlessName() {
        assertThat(call(null, "POST /api/guests").is(201).path("name").asString())
                .isNotBlank();
        assertThat(call(null, "POST /api/guests", "{'name':'" + "n".repeat(5000) + "'}")
                        .isProblem(400, "invalid"))
                .contains("name");
    }

    @Test
    void everyOtherRouteNeedsAPlayersToken() {
        for (String line : List.of("GET /api/me", "GET /api/rooms", MATCH, QUEUE, "DELETE /api/queue")) {
            for (String token : Arrays.asList(null, "forged", ADMIN)) {
                Answer answer = call(token, line);
                answer.isProblem(401, "unauthorized");
                assertThat(answer.header("WWW-Authenticate")).startsWith("Bearer");
            }
        }
        call(null, "GET /api/me", "", "Authorization", "bearer  " + guest()).is(200);
    }

    @Test
    void playersWhoAskForATypeInAnyCaseShareARoomUnlessTheirPropertiesDiffer() {
        JsonNode first = call(guest(), MATCH, TABLE).is(200);

        assertThat(first).isEqualTo(json("{'roomId':" + first.path("roomId") + ",'url':'" + gameUrl() + "'}"));
        assertThat(call(guest(), MATCH, "{'type':' TaBle ','private':false,'spectate':false,'invite':null}")
                        .is(200))
                .isEqualTo(first);
        assertThat(call(guest(), MATCH, "{'type':'table','properties':{'mode':'ranked'}}")
                        .is(200))
                .isNotEqualTo(first);
    }

    @Test
    void aPrivateRoomIsUnlistedAndOpensToItsInviteButNotItsId() {
        JsonNode room = call(guest(), MATCH, "{'type':'table','private':true}").is(200);
        String friend = guest();

        assertThat(call(friend, "GET /api/rooms").is(200).path("items")).isEmpty();
        call(friend, MATCH, "{'roomId':" + room.path("roomId") + "}").isProblem(404, "no-such-room");
        assertThat(call(friend, MATCH, "{'invite':" + room.path("invite") + "}").is(200))
                .isEqualTo(room);
    }

    @Test
    void aWishThatCannotBeMetSaysWhy() {
        String token = guest();
        String locked = room("{'type':'locked'}").replaceAll(".*/", "");

        assertThat(call(token, MATCH, "{'type':'tabel'}").isProblem(400, "no-such-type"))
                .contains("tabel", "table");
        call(token, MATCH, "{'invite':'AAAA-AAAA'}").isProblem(404, "no-such-invite");
        call(token, MATCH, "{'roomId':'" + locked + "'}").isProblem(409, "room-locked");
        call(token, MATCH, "{'type':'table','spectate':true}").isProblem(404, "no-such-room");
        for (String body : List.of(
                "",
                "{'type':''}",
                "{'type':'table','invite':'A'}",
                "{'invite':'A','private':true}",
                "{'roomId':'a','properties':{'mode':'ranked'}}",
                "{'type':'table','private':true,'spectate':true}",
                "{'type':'table','properties':{'mode':'silly'}}")) {
            call(token, MATCH, body).isProblem(400, "invalid");
        }
    }

    @Test
    void publicRoomsAreListedInPages() {
        List<String> ids = Stream.of(TABLE, TABLE, "{'type':'locked'}", TABLE)
                .map(body -> room(body).replaceAll(".*/", ""))
                .toList();
        String token = guest();
        call(token, MATCH, "{'roomId':'" + ids.get(3) + "'}").is(200);

        assertThat(column(
                        call(token, "GET /api/rooms?type=&page=&size=").is(200).path("items"), "id"))
                .isEqualTo(ids);
        assertThat(call(token, "GET /api/rooms?type=TABLE&page=1&size=2").is(200))
                .isEqualTo(json("{'items':[{'id':'" + ids.get(3) + "','type':'table','players':1,'maxPlayers':3,"
                        + "'locked':false,'properties':{'club':'','mode':'casual'}}],'page':1,'size':2,'total':3}"));
        assertThat(call(token, "GET /api/rooms?page=2147483647&size=1000")
                        .is(200)
                        .path("items"))
                .isEmpty();
    }

    @Test
    void theQueueAnswers202UntilAMatchFormsWithoutThoseWhoLeft() {
        String quitter = guest();
        String ann = guest();
        String bob = guest();
        assertThat(call(quitter, QUEUE, TABLE).is(202)).isEqualTo(json("{}"));
        call(quitter, "DELETE /api/queue").is(204);
        call(ann, QUEUE, TABLE).is(202);

        JsonNode match = await().until(() -> call(bob, QUEUE, TABLE), answer -> answer.status() != 202)
                .is(200);

        assertThat(call(ann, QUEUE, TABLE).is(200)).isEqualTo(match);
        assertThat(match.path("url").asString()).isEqualTo(gameUrl());
    }

    @Test
    void theQueuePassesOnRefusalsButNotTheTextOfAFailure() {
        call(guest(), QUEUE, "{'type':'locked'}").isProblem(400, "no-queue");
        assertThat(call(guest(), QUEUE, "{}").isProblem(400, "invalid")).contains("type");
        assertThat(call(guest("cheat"), QUEUE, TABLE).isProblem(403, "banned")).isEqualTo("No ranked games for you");

        Answer failed = call(guest("unratable"), QUEUE, TABLE);
        failed.isProblem(500, "internal-error");
        assertThat(failed.response().body()).doesNotContain(Games.SECRET, "Exception");
    }

    @Test
    void aPlayerWhoAsksTooOftenIsToldWhenToComeBackAndOthersAreNotHeldUp() {
        String eager = guest();
        Answer refused = Stream.generate(() -> call(eager, MATCH, TABLE))
                .limit(100)
                .filter(answer -> answer.status() != 200)
                .findFirst()
                .orElseThrow();

        refused.isProblem(429, "rate-limited");
        assertThat(refused.header("Retry-After")).isEqualTo("3");
        call(guest(), MATCH, TABLE).is(200);
        call(eager, QUEUE, "{'type':'table','properties':{'club':'alone'}}").is(202);
    }

    @Test
    void aCrowdThatAsksForOneRoomAtOnceGetsExactlyItsSeats() {
        List<Answer> answers = atOnce(30, "{'roomId':'" + room(TABLE).replaceAll(".*/", "") + "'}");

        assertThat(answers).filteredOn(answer -> answer.status() == 200).hasSize(3);
        assertThat(answers)
                .filteredOn(answer -> answer.status() != 200)
                .allSatisfy(answer -> answer.isProblem(409, "room-full"));
    }

    @Test
    void aCrowdThatAsksForATypeAtOnceFillsRoomsExactly() {
        Map<JsonNode, Long> seats = atOnce(30, TABLE).stream()
                .collect(Collectors.groupingBy(answer -> answer.is(200).path("roomId"), Collectors.counting()));

        assertThat(seats.values()).hasSize(10).containsOnly(3L);
    }

    private List<Answer> atOnce(int players, String body) {
        Phaser start = new Phaser(players);
        return Stream.generate(this::guest)
                .limit(players)
                .map(token -> CompletableFuture.supplyAsync(
                        () -> {
                            start.arriveAndAwaitAdvance();
                            return call(token, MATCH, body);
                        },
                        work -> new Thread(work).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }
}
