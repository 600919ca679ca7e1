package io.tickwire.bench.soak;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Compares one bot's replica with the admin API's state of the same tick, which passes through no diff and no checksum.
 * The bot plays on, and its worlds are kept until the answer is there.
 */
final class ReplicaCheck {
    private final BotSession session;
    private final CompletableFuture<JsonNode> state;
    private final Map<Long, Map<String, String>> replicas = new HashMap<>();

    ReplicaCheck(BotSession session, Node node, Executor caller) {
        this.session = session;
        String whose = session.ticket.kind().equals("lockstep") ? "" : "?playerId=" + session.ticket.playerId();
        String path = "/rooms/" + session.ticket.match().roomId() + "/state" + whose;
        state = CompletableFuture.supplyAsync(() -> node.admin(path), caller);
    }

    /** Call it after each poll. Returns false once it has counted an outcome. */
    boolean step(TransportKind way, Counters tally) {
        boolean answered = state.isDone();
        if (!session.isLive() || state.isCompletedExceptionally()) {
            tally.count("audits.interrupted");
            return false;
        }
        EntityView replica = session.replica();
        long reached = replica.singleton(SoakGames.Clock.class).tick();
        replicas.computeIfAbsent(reached, tick -> flatten(replica));
        long tick = answered ? state.join().at("/singletons/Clock/tick").asLong() : Long.MAX_VALUE;
        if (reached < tick) {
            return true;
        } else if (!replicas.containsKey(tick)) {
            tally.count("audits.between-polls");
        } else if (replicas.get(tick).equals(flatten(state.join()))) {
            tally.count("audits.equal." + way);
        } else {
            tally.count("fault.differs-from-server");
            System.err.println("The server has " + flatten(state.join()) + "\nThe replica has " + replicas.get(tick));
        }
        return false;
    }

    private static Map<String, String> flatten(EntityView replica) {
        Map<String, String> values = new TreeMap<>();
        for (Entity entity : replica.entities()) {
            values.put(Long.toString(entity.id()), "exists");
            for (Record component : replica.components(entity)) {
                if (SoakGames.SEEN.contains(component.getClass())) {
                    values.put(
                            entity.id() + "." + component.getClass().getSimpleName(),
                            JsonMapper.shared().writeValueAsString(component));
                }
            }
        }
        return values;
    }

    private static Map<String, String> flatten(JsonNode state) {
        Map<String, String> values = new TreeMap<>();
        for (JsonNode entity : state.path("entities")) {
            long id = entity.path("id").asLong();
            values.put(Long.toString(id), "exists");
            for (Class<?> type : SoakGames.SEEN) {
                JsonNode component = entity.path("components").path(type.getSimpleName());
                if (!component.isMissingNode()) {
                    values.put(id + "." + type.getSimpleName(), component.toString());
                }
            }
        }
        return values;
    }
}
