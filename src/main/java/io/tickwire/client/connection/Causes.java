package io.tickwire.client.connection;

import io.tickwire.Internal;
import java.net.ConnectException;
import java.util.concurrent.CompletionException;

/** Words for a network failure. The JDK often leaves the message of the outer exception empty. */
@Internal
public final class Causes {
    private Causes() {}

    public static String describe(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        if (cause instanceof ConnectException) {
            return "nothing answers at that address";
        }
        return cause.getMessage() != null
                ? cause.getMessage()
                : cause.getClass().getSimpleName();
    }
}
