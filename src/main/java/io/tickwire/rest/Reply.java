package io.tickwire.rest;

import io.tickwire.Internal;
import io.tickwire.game.Refusal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a route answers. */
@Internal
public record Reply(int status, @Nullable Record body, Map<String, String> headers) {
    public static Reply ok(Record body) {
        return of(200, body);
    }

    public static Reply of(int status, Record body) {
        return new Reply(status, body, Map.of());
    }

    public static Reply noContent() {
        return new Reply(204, null, Map.of());
    }

    /** For a refusal that needs a header; otherwise just throw it. */
    public static Reply refusing(Refusal refusal, String header, String value) {
        Problem problem = Problem.of(refusal);
        return new Reply(problem.status(), problem, Map.of(header, value));
    }
}
