package io.tickwire.lobby;

import static org.springframework.http.HttpMethod.DELETE;
import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.POST;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tickwire.Internal;
import io.tickwire.rest.Call;
import io.tickwire.rest.Page;
import io.tickwire.rest.Reply;
import io.tickwire.rest.Route;
import io.tickwire.rest.Route.Caller;
import io.tickwire.room.Room;
import io.tickwire.room.RoomSetup;
import io.tickwire.server.MatchQueue;
import io.tickwire.server.Matchmaker;
import io.tickwire.server.Reservation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Finds a player a room: from the list, by matchmaking or through the queue. */
@Internal
public final class MatchRoutes {
    /** Twice what a waiting client needs, so that a strict limit on matches never throws it out of the queue. */
    private static final int MIN_POLLS_PER_MINUTE = 120;

    record Match(
            String roomId,
            String url,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String invite) {}

    record Listing(
            String id, String type, int players, int maxPlayers, boolean locked, Map<String, String> properties) {}

    record QueueRequest(String type, @Nullable Map<String, String> properties) {}

    record Waiting() {}

    private final Matchmaker matchmaker;
    private final MatchQueue queue;
    private final Throttle matches;
    private final Throttle polls;

    public MatchRoutes(Matchmaker matchmaker, MatchQueue queue, int matchesPerMinute, LongSupplier clock) {
        this.matchmaker = matchmaker;
        this.queue = queue;
        matches = new Throttle(matchesPerMinute, clock);
        polls = new Throttle(Math.max(matchesPerMinute, MIN_POLLS_PER_MINUTE), clock);
    }

    public List<Route> routes() {
        return List.of(
                Caller.PLAYER
                        .may(POST, "/matches")
                        .body(MatchWish.class)
                        .answers(200, Match.class)
                        .to("match", "Reserve a place by type, invite or roomId", matches.around(this::match)),
                Caller.PLAYER
                        .may(GET, "/rooms")
                        .query("type", "page", "size")
                        .answers(200, Page.typeOf(Listing.class))
                        .to("listPublicRooms", "List the public rooms, oldest first", this::list),
                Caller.PLAYER
                        .may(POST, "/queue")
                        .body(QueueRequest.class)
                        .answers(200, Match.class)
                        .answers(202, Waiting.class)
                        .to("pollQueue", "Wait for a match; repeat every second while 202", polls.around(this::poll)),
                Caller.PLAYER
                        .may(DELETE, "/queue")
                        .answers(204, Void.class)
                        .to("leaveQueue", "Leave the queue", this::leave));
    }

    private Reply match(Call call) {
        return reserved(
                call, matchmaker.match(call.player(), call.body(MatchWish.class).toRequest()));
    }

    private Reply list(Call call) {
        return Reply.ok(Page.of(call, matchmaker.listed(call.query("type")), MatchRoutes::listing));
    }

    private Reply poll(Call call) {
        QueueRequest request = call.body(QueueRequest.class);
        return queue.poll(
                        call.player(),
                        Call.required("type", request.type()),
                        Objects.requireNonNullElse(request.properties(), Map.of()))
                .map(reservation -> reserved(call, reservation))
                .orElseGet(() -> Reply.of(202, new Waiting()));
    }

    private Reply leave(Call call) {
        queue.leave(call.player());
        return Reply.noContent();
    }

    private static Reply reserved(Call call, Reservation reservation) {
        return Reply.ok(new Match(
                reservation.roomId(), call.gameUrl(), reservation.invite().orElse(null)));
    }

    private static Listing listing(Room room) {
        RoomSetup setup = room.setup();
        return new Listing(
                setup.id(),
                setup.type().name(),
                room.seating().players(),
                setup.type().rules().admission().maxPlayers(),
                room.seating().isLocked(),
                setup.properties());
    }
}
