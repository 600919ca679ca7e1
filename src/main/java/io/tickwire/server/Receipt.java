package io.tickwire.server;

import io.tickwire.game.Refusal;
import io.tickwire.room.context.MessageOutcome;
import io.tickwire.schema.evolution.StoredRecord;
import io.tickwire.server.messaging.MessageDispatcher;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A message that is stored, and will be applied once. Asking for its outcome is optional. Safe for any thread. */
public final class Receipt {
    private final MessageDispatcher dispatcher;
    private final long id;

    Receipt(MessageDispatcher dispatcher, long id) {
        this.dispatcher = dispatcher;
        this.id = id;
    }

    /**
     * Completes once the message has been applied and saved. It fails with the handler's {@link Refusal}, or with
     * {@code timeout} after 30 seconds, as for a player who is offline; the message then still waits. To ask later, send it
     * again with the same key. What you attach to the future must not block.
     */
    public CompletableFuture<Void> applied() {
        return outcome().thenApply(reply -> null);
    }

    /** As {@link #applied}, with the reply of a handler that gives one. */
    public <R extends Record> CompletableFuture<R> reply(Class<R> type) {
        return outcome()
                .thenApply(reply -> StoredRecord.read(reply.orElseThrow(
                                () -> new IllegalStateException("The message's handler gives no reply")))
                        .as(type, Set.of()));
    }

    private CompletableFuture<Optional<byte[]>> outcome() {
        return dispatcher.outcomeOf(id).thenApply(outcome -> {
            if (outcome instanceof MessageOutcome.Refused refused) {
                throw new Refusal(refused.reason());
            }
            return ((MessageOutcome.Applied) outcome).reply();
        });
    }
}
