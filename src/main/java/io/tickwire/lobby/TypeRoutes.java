package io.tickwire.lobby;

import static org.springframework.http.HttpMethod.GET;

import io.tickwire.Internal;
import io.tickwire.game.RoomType;
import io.tickwire.rest.Call;
import io.tickwire.rest.Reply;
import io.tickwire.rest.Route;
import io.tickwire.server.directory.RoomDirectory;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Shows players the schemas, which they would get anyway by joining. */
@Internal
public final class TypeRoutes {
    record Schemas(List<NamedSchema> items) {}

    record NamedSchema(String name, Map<String, Object> schema) {}

    private final RoomDirectory directory;

    public TypeRoutes(RoomDirectory directory) {
        this.directory = directory;
    }

    public List<Route> routes() {
        return List.of(Route.Caller.PLAYER
                .may(GET, "/types")
                .query("type")
                .answers(200, Schemas.class)
                .to("listSchemas", "List the schemas of the room types", this::list));
    }

    private Reply list(Call call) {
        Stream<RoomType> types = call.query("type")
                .map(directory.types()::named)
                .map(Stream::of)
                .orElseGet(() -> directory.types().all().stream());
        return Reply.ok(new Schemas(types.map(type -> new NamedSchema(
                        type.name(), type.rules().catalog().schema().toTree()))
                .toList()));
    }
}
