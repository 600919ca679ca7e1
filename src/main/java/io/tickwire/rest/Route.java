package io.tickwire.rest;

import io.tickwire.Internal;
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

    /** Collects the description; the handler comes last. */
    public static final class Builder {
        private final Caller caller;
        private final HttpMethod method;
        private final String path;
        private final Map<Integer, Type> answers = new TreeMap<>();
        private List<String> query = List.of();
        private Optional<Class<? extends Record>> body = Optional.empty();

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

        public Builder answers(int status, Type type) {
            answers.put(status, type);
            return this;
        }

        public Route to(String name, String summary, Function<Call, Reply> handler) {
            return new Route(
                    caller, method, path, name, summary, query, body, Collections.unmodifiableMap(answers), handler);
        }
    }
}
