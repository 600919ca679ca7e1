package io.tickwire.admin;

import io.tickwire.recording.Archive;
import io.tickwire.rest.Reply;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.util.Map;
import java.util.Objects;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.util.StreamUtils;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** Streams a file into the current response, since a {@link Reply} holds its body in memory. */
final class Download {
    private static final System.Logger LOG = System.getLogger(Download.class.getName());

    private Download() {}

    /** Sends no more than the entry's size, although a live recording goes on growing. */
    static Reply send(Archive.Entry entry) throws IOException {
        HttpServletResponse response = Objects.requireNonNull(
                ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getResponse());
        try (InputStream in = Files.newInputStream(entry.file())) {
            response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
            response.setContentLengthLong(entry.bytes());
            response.setHeader(
                    HttpHeaders.CONTENT_DISPOSITION,
                    "attachment; filename=\"" + entry.file().getFileName() + "\"");
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            response.setHeader("X-Content-Type-Options", "nosniff");
            StreamUtils.copyRange(in, response.getOutputStream(), 0, entry.bytes() - 1);
        } catch (IOException e) {
            if (!response.isCommitted()) {
                response.reset();
                throw e;
            }
            LOG.log(Level.DEBUG, "The download of " + entry.id() + " broke off", e);
        }
        return new Reply(200, null, Map.of());
    }
}
