package io.tickwire.security;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Hands the generated admin token to whoever runs the server, without showing it to all who can read the log. */
final class TokenFile {
    private static final System.Logger LOG = System.getLogger(AdminAccess.class.getName());

    private TokenFile() {}

    /** Writes it in the first folder that can be written, and logs where. Empty if none can. */
    static Optional<Path> write(String token, List<Path> folders) {
        for (Path folder : folders) {
            try {
                // Only its owner can read it from the first moment, and two servers never share a name.
                Path file = Files.createTempFile(folder, "tickwire-admin-", ".token")
                        .toAbsolutePath();
                file.toFile().deleteOnExit();
                Files.writeString(file, token + "\n");
                LOG.log(Level.WARNING, "tickwire.admin.token is not set. The generated admin token is in " + file);
                return Optional.of(file);
            } catch (IOException e) {
                LOG.log(Level.DEBUG, "Cannot write in " + folder, e);
            }
        }
        LOG.log(
                Level.WARNING,
                "The generated admin token cannot be written in any of " + folders
                        + ". Set tickwire.admin.token to use the console and the admin routes");
        return Optional.empty();
    }

    static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Cannot delete " + file, e);
        }
    }
}
