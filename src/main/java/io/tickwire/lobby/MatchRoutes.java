package io.tickwire.lobby;

import static org.springframework.http.HttpMethod.DELETE;
import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.POST;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tickwire.Internal;
import io.tickwire.game.Identity;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.protocol.quic.QuicAddress;
import io.tickwire.rest.Call;
import io.tickwire.rest.Page;
import io.tickwire.rest.Reply;
import io.tickwire.rest.Route;
import io.tickwire.rest.Route.Caller;
import io.tickwire.server.Matchmaker;
import io.tickwire.server.Reservation;
import io.tickwire.server.limits.Quotas;
import io.tickwire.server.matchmaking.MatchQueue;
import io.tickwire.server.matchmaking.PublicRooms;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds a player a room: from the list, by matchmaking or through the queue. */
@Internal
public final class MatchRoutes {
    record Match(
            String roomId,
            String url,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String invite,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            QuicAddress quic) {}

    record QueueRequest(String type, @Nullable Map<String, String> properties) {}

    record Waiting() {}

    private final Matchmaker matchmaker;
    private final MatchQueue queue;
    private final Quotas quotas;

    public MatchRoutes(Matchmaker matchmaker, MatchQueue queue, Quotas quotas) {
        this.matchmaker = matchmaker;
        this.queue = queue;
        this.quotas = quotas;
    }

    public List<Route> routes() {
        return List.of(
                Caller.PLAYER
                        .may(POST, "/matches")
                        .body(MatchWish.class)
                        .answers(200, Match.class)
                        .to("match", "Reserve a place by type, invite or roomId", this::match),
                Caller.PLAYER
                        .may(GET, "/rooms")
                        .query("type", "page", "size")
                        .answers(200, Page.typeOf(PublicRooms.Listing.class))
                        .to("listPublicRooms", "List the public rooms of all nodes", this::list),
                Caller.PLAYER
                        .may(POST, "/queue")
                        .body(QueueRequest.class)
                        .answers(200, Match.class)
                        .answers(202, Waiting.class)
                        .to("pollQueue", "Wait for a match; repeat every second while 202", this::poll),
                Caller.PLAYER
                        .may(DELETE, "/queue")
                        .answers(204, Void.class)
                        .to("leaveQueue", "Leave the queue", this::leave));
    }

    private Reply match(Call call) {
        Identity player = call.player();
        quotas.match(player);
        MatchRequest request = call.body(MatchWish.class).toRequest();
        Supplier<Reservation> match =
                () -> matchmaker.match(player, request, () -> quotas.newRoom(player, call.client()));
        return reserved(
                call,
                request.by() == MatchRequest.By.INVITE ? quotas.tryInvite(player, call.client(), match) : match.get());
    }

    private Reply list(Call call) {
        Page.Wanted wanted = Page.Wanted.by(call);
        PublicRooms.Stretch found =
                matchmaker.listed(call.query("type"), wanted.window().first(), wanted.size());
        return Reply.ok(new Page<>(found.rooms(), wanted.page(), wanted.size(), found.total()));
    }

    private Reply poll(Call call) {
        QueueRequest request = call.body(QueueRequest.class);
        String type = Call.required("type", request.type());
        Map<String, String> properties = Objects.requireNonNullElse(request.properties(), Map.of());
        return quotas.poll(call.player(), call.client(), () -> queue.poll(call.player(), type, properties))
                .map(seat -> reserved(call, Reservation.of(seat)))
                .orElseGet(() -> Reply.of(202, new Waiting()));
    }

    private Reply leave(Call call) {
        queue.leave(call.player());
        return Reply.noContent();
    }

    private Reply reserved(Call call, Reservation reservation) {
        String url = matchmaker.isHere(reservation)
                ? call.gameUrl()
                : reservation.url().orElseGet(call::gameUrl);
        return Reply.ok(new Match(
                reservation.roomId(),
                url,
                reservation.invite().orElse(null),
                reservation.address().quic(url).orElse(null)));
    }
}
