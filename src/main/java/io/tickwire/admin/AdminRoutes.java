package io.tickwire.admin;

import static io.tickwire.admin.NextTick.await;
import static io.tickwire.rest.Route.Caller.ADMIN;
import static org.springframework.http.HttpMethod.DELETE;
import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.POST;

import io.tickwire.Internal;
import io.tickwire.cluster.Node;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.rest.Call;
import io.tickwire.rest.Page;
import io.tickwire.rest.Reply;
import io.tickwire.rest.Route;
import io.tickwire.room.Room;
import io.tickwire.room.RoomControl;
import io.tickwire.room.RoomDetails;
import io.tickwire.room.RoomStatus;
import io.tickwire.server.directory.RoomDirectory;
import io.tickwire.server.directory.RoomOwnership;
import io.tickwire.server.matchmaking.Placement;
import io.tickwire.server.scheduling.TickScheduler;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;

/** Passes an admin's orders to rooms, and answers once a tick has carried them out. */
@Internal
public final class AdminRoutes {
    private static final int MAX_KICK_MESSAGE = 256;
    private static final Duration MOVE_PATIENCE = Duration.ofSeconds(5);
    private static final String ROOMS = "/admin/rooms";
    private static final String ROOM = ROOMS + "/{id}";

    private final RoomDirectory directory;
    private final Placement placement;
    private final RoomOwnership ownership;
    private final RoomSummaries summaries;

    public AdminRoutes(RoomDirectory directory, TickScheduler scheduler, Placement placement, RoomOwnership ownership) {
        this.directory = directory;
        this.placement = placement;
        this.ownership = ownership;
        summaries = new RoomSummaries(directory, scheduler);
    }

    public List<Route> routes() {
        return List.of(
                ADMIN.may(GET, "/admin/types")
                        .answers(200, Bodies.Types.class)
                        .to("listTypes", "List the room types with their schemas", call -> types()),
                ADMIN.may(GET, ROOMS)
                        .query("type", "node", "page", "size")
                        .answers(200, Bodies.RoomPage.class)
                        .to("listRooms", "List all rooms, by node and then oldest first", this::list),
                ADMIN.may(POST, ROOMS)
                        .body(Bodies.NewRoom.class)
                        .answers(201, Bodies.Summary.class)
                        .to("createRoom", "Create a room that stays open while empty", this::create),
                onOwner(GET, "")
                        .answers(200, Bodies.Details.class)
                        .to("getRoom", "Show a room with its seats and traffic", this::inspect),
                onOwner(DELETE, "").answers(204, Void.class).to("closeRoom", "Close a room", this::close),
                order("pause", "Stop the room's time", RoomControl::pause),
                order("resume", "Let the room's time run", RoomControl::resume),
                order("step", "Run one tick and leave the room paused", RoomControl::step),
                onOwner(POST, "/kick")
                        .body(Bodies.Kick.class)
                        .answers(204, Void.class)
                        .to("kick", "Remove a player or a spectator", this::kick),
                onOwner(POST, "/move")
                        .optionalBody(Bodies.Move.class)
                        .answers(200, Bodies.Summary.class)
                        .to("moveRoom", "Move a room to the named node, or else the least loaded", this::move),
                onOwner(GET, "/state")
                        .query("playerId")
                        .answers(200, Bodies.State.class)
                        .to("getState", "Dump the world, or one player's view of it", this::dump),
                onOwner(GET, "/desyncs")
                        .answers(200, Bodies.DesyncReports.class)
                        .to("listDesyncs", "List a lockstep room's latest desyncs", this::desyncs),
                onOwner(GET, "/frames")
                        .answers(200, Bodies.LoggedFrames.class)
                        .to("listFrames", "List a lockstep room's latest frames", this::frames));
    }

    private Route.Builder onOwner(HttpMethod method, String below) {
        return ADMIN.may(method, ROOM + below).on(call -> directory.ownerOf(call.id()));
    }

    private Route order(String verb, String summary, Function<RoomControl, CompletableFuture<RoomStatus>> order) {
        return onOwner(POST, "/" + verb).answers(200, Bodies.Summary.class).to(verb + "Room", summary, call -> {
            Room room = directory.get(call.id());
            return Reply.ok(summary(call, room, await(room, order.apply(room.control()))));
        });
    }

    private Reply types() {
        return Reply.ok(new Bodies.Types(
                directory.types().all().stream().map(Bodies.Type::of).toList()));
    }

    private Reply list(Call call) {
        Optional<String> type =
                call.query("type").map(name -> directory.types().named(name).name());
        Page.Wanted wanted = Page.Wanted.by(call);
        List<Node> nodes = call.query("node")
                .map(id -> List.of(NodeRoutes.named(directory.cluster(), id)))
                .orElseGet(directory.cluster()::nodes);
        return Reply.ok(summaries.page(nodes, type.orElse(null), wanted, call.gameUrl()));
    }

    private Reply create(Call call) {
        Bodies.NewRoom request = call.body(Bodies.NewRoom.class);
        Placement.Placed placed = placement.open(
                directory.types().named(Call.required("type", request.type())),
                Objects.requireNonNullElse(request.properties(), Map.of()),
                Boolean.TRUE.equals(request.isPrivate()) ? RoomDirectory.Access.INVITE : RoomDirectory.Access.PUBLIC,
                true,
                List.of());
        String id = placed.roomId();
        try {
            return new Reply(
                    201,
                    summaries.describe(placed.node(), id, call.gameUrl()),
                    Map.of(HttpHeaders.LOCATION, call.path() + "/" + id));
        } catch (Refusal refusal) {
            throw refusal.code().equals(Code.NO_SUCH_ROOM)
                    ? new Refusal(Reason.ROOM_FAILED, "Room " + id + " ended as it began; see the server's log")
                    : refusal;
        }
    }

    private Reply inspect(Call call) {
        Room room = directory.get(call.id());
        RoomDetails details = await(room, room.control().details());
        return Reply.ok(new Bodies.Details(
                summary(call, room, details.status()),
                details.seats().stream().map(Bodies.Seat::of).toList(),
                details.bytesByComponent()));
    }

    private Reply close(Call call) {
        Room room = directory.get(call.id());
        await(room, room.control().close(new Reason(Reason.CLOSED, "An admin closed the room")));
        return Reply.noContent();
    }

    private Reply kick(Call call) {
        Room room = directory.get(call.id());
        Bodies.Kick kick = call.body(Bodies.Kick.class);
        String message = Objects.requireNonNullElse(kick.message(), "An admin removed you from the room");
        if (message.length() > MAX_KICK_MESSAGE) {
            throw new Refusal(Code.INVALID, "The field \"message\" is longer than " + MAX_KICK_MESSAGE + " characters");
        }
        await(room, room.control().kick(Call.required("playerId", kick.playerId()), message));
        return Reply.noContent();
    }

    private Reply move(Call call) {
        Room room = directory.get(call.id());
        Optional<String> wanted = Call.given(call.body(Bodies.Move.class).node());
        Node heir = await(ownership.move(room, wanted), MOVE_PATIENCE)
                .orElseThrow(() -> new Refusal(
                        Code.TIMEOUT,
                        "The room has not arrived after " + MOVE_PATIENCE.toSeconds() + " seconds; the move goes on"));
        return Reply.ok(summaries.describe(heir, call.id(), call.gameUrl()));
    }

    private Reply dump(Call call) {
        Room room = directory.get(call.id());
        return Reply.ok(Bodies.State.of(await(room, room.control().dump(call.query("playerId")))));
    }

    private Reply desyncs(Call call) {
        Room room = directory.get(call.id());
        return Reply.ok(new Bodies.DesyncReports(await(room, room.control().desyncs()).stream()
                .map(Bodies.DesyncReport::of)
                .toList()));
    }

    private Reply frames(Call call) {
        Room room = directory.get(call.id());
        return Reply.ok(new Bodies.LoggedFrames(await(room, room.control().frames()).stream()
                .map(Bodies.LoggedFrame::of)
                .toList()));
    }

    private Bodies.Summary summary(Call call, Room room, RoomStatus status) {
        return summaries.summary(room, status, call.gameUrl());
    }
}
