package io.tickwire.rest;

import io.tickwire.Internal;
import io.tickwire.cluster.Node;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.springframework.http.HttpMethod;

/**
 * One method on one path. It is both served and described from this, so the OpenAPI document cannot drift.
 *
 * @param path below the prefix; {@code {id}} is its only variable
 * @param query the parameters that it takes; any other is refused
 * @param bodyOptional whether it may be called with no body
 * @param home finds the node that must answer; empty if any can
 * @param answers the type of the body for each status of success, {@code Void} for none
 */
@Internal
public record Route(
        Caller caller,
        HttpMethod method,
        String path,
        String name,
        String summary,
        List<String> query,
        Optional<Class<? extends Record>> body,
        boolean bodyOptional,
        Optional<Function<Call, Node>> home,
        Map<Integer, Type> answers,
        Function<Call, Reply> handler) {

    /** Whose token a route takes. */
    public enum Caller {
        ANYONE,
        PLAYER,
        ADMIN;

        public Builder may(HttpMethod method, String path) {
            return new Builder(this, method, path);
        }
    }

    Route servedBy(Function<Call, Reply> other) {
        return new Route(caller, method, path, name, summary, query, body, bodyOptional, home, answers, other);
    }

    /** Collects the description; the handler comes last. */
    public static final class Builder {
        private final Caller caller;
        private final HttpMethod method;
        private final String path;
        private final Map<Integer, Type> answers = new TreeMap<>();
        private List<String> query = List.of();
        private Optional<Class<? extends Record>> body = Optional.empty();
        private boolean bodyOptional;
        private Optional<Function<Call, Node>> home = Optional.empty();

        private Builder(Caller caller, HttpMethod method, String path) {
            this.caller = caller;
            this.method = method;
            this.path = path;
        }

        public Builder query(String... names) {
            query = List.of(names);
            return this;
        }

        public Builder body(Class<? extends Record> type) {
            body = Optional.of(type);
            return this;
        }

        public Builder optionalBody(Class<? extends Record> type) {
            bodyOptional = true;
            return body(type);
        }

        /** Has the handler run on the node that this finds. Only for an admin's route that answers with JSON. */
        public Builder on(Function<Call, Node> node) {
            home = Optional.of(node);
            return this;
        }

        public Builder answers(int status, Type type) {
            answers.put(status, type);
            return this;
        }

        public Route to(String name, String summary, Function<Call, Reply> handler) {
            return new Route(
                    caller,
                    method,
                    path,
                    name,
                    summary,
                    query,
                    body,
                    bodyOptional,
                    home,
                    Collections.unmodifiableMap(answers),
                    handler);
        }
    }
}
