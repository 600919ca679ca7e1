package io.tickwire.rest;

import io.tickwire.Internal;
import io.tickwire.game.Refusal;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;

/** What a route answers. The body is written as JSON, unless it is {@link Bytes}. */
@Internal
public record Reply(int status, @Nullable Record body, Map<String, String> headers) {
    /** A body that is streamed, and so never held in memory. The source is closed afterwards. */
    public record Bytes(InputStream source, long length) {}

    public static Reply ok(Record body) {
        return of(200, body);
    }

    public static Reply of(int status, Record body) {
        return new Reply(status, body, Map.of());
    }

    public static Reply attachment(String fileName, Bytes body) {
        String disposition =
                ContentDisposition.attachment().filename(fileName).build().toString();
        return new Reply(200, body, Map.of(HttpHeaders.CONTENT_DISPOSITION, disposition));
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
