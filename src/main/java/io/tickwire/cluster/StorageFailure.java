package io.tickwire.cluster;

import io.tickwire.Internal;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import org.jspecify.annotations.Nullable;

/** The store is down, full or too slow. The message names the cause and holds no password. */
@Internal
public final class StorageFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean inDoubt;

    /** @param inDoubt whether the change may have been committed all the same */
    public StorageFailure(String message, boolean inDoubt, @Nullable Throwable cause) {
        super(message, cause);
        this.inDoubt = inDoubt;
    }

    /** For a client, which is told nothing of the database. */
    public static Refusal refusal() {
        return new Refusal(Code.STORAGE_UNAVAILABLE, "The server cannot reach its storage; try again");
    }

    public boolean isInDoubt() {
        return inDoubt;
    }
}
