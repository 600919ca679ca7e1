package io.tickwire.server.messaging;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.MessageStore;
import io.tickwire.game.Recipient;
import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.game.StoredText;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import io.tickwire.room.context.MessageOutcome;
import io.tickwire.room.context.OutgoingMessage;
import io.tickwire.server.directory.RoomDirectory;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Stores the application's messages, brings stored ones to their rooms, and finds the replies. Safe for any thread. */
@Internal
public final class MessageDispatcher {
    /** How long a sender's wait for a reply lasts. */
    public static final Duration REPLY_TIMEOUT = Duration.ofSeconds(30);

    static final int MAX_AWAITED = 10_000;

    private static final int MESSAGES_PER_STEP = 512;

    private record Awaited(long deadline, CompletableFuture<MessageOutcome> outcome) {}

    private final RoomDirectory directory;
    private final Cluster cluster;
    private final InstantSource time;

    /** The rooms that have messages whose outcome is not saved yet, which the store would give again. */
    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    private final Map<Long, Awaited> awaited = new ConcurrentHashMap<>();

    public MessageDispatcher(RoomDirectory directory, InstantSource time) {
        this.directory = directory;
        cluster = directory.cluster();
        this.time = time;
    }

    /** Blocks until it is stored, and returns its id. Throws a {@link Refusal}. */
    public long add(Recipient to, Record message, String key) {
        boolean forPlayer = to.kind() == Recipient.Kind.PLAYER;
        if (directory.types().rules().stream()
                .map(Rules::persistence)
                .flatMap(rules -> (forPlayer ? rules.playerMessages() : rules.messages()).stream())
                .noneMatch(handler -> handler.type().equals(message.getClass()))) {
            throw new IllegalArgumentException(
                    "No room type handles " + message.getClass().getName() + "; declare it with "
                            + (forPlayer ? "playerMessage" : "message") + "(...)");
        }
        OutgoingMessage stored = OutgoingMessage.of(to, StoredText.require("message's key", key), message);
        return cluster.read(() -> cluster.store().messages().add(stored, time.millis()));
    }

    /** Fails with a {@link Refusal} if that takes too long. */
    public CompletableFuture<MessageOutcome> outcomeOf(long id) {
        if (awaited.size() >= MAX_AWAITED) {
            return CompletableFuture.failedFuture(
                    new Refusal(Code.BUSY, MAX_AWAITED + " replies are awaited already; the message is stored"));
        }
        return awaited.computeIfAbsent(
                        id,
                        first -> new Awaited(
                                cluster.clock().getAsLong() + REPLY_TIMEOUT.toNanos(), new CompletableFuture<>()))
                .outcome
                .copy();
    }

    /** Returns the sleeping rooms for which messages wait. One thread at a time; throws a {@link StorageFailure}. */
    public List<String> deliver() {
        // Copied first: one that ends during the query may be in its result with what it has just settled.
        List<MessageStore.Delivery> due = cluster.store()
                .messages()
                .due(cluster.settings().nodeId(), time.millis(), List.copyOf(busy), MESSAGES_PER_STEP);
        List<String> asleep = new ArrayList<>();
        due.stream()
                .collect(Collectors.groupingBy(MessageStore.Delivery::roomId, LinkedHashMap::new, Collectors.toList()))
                .forEach((id, messages) -> {
                    OptionalLong epoch = messages.get(0).epoch();
                    if (epoch.isEmpty()) {
                        asleep.add(id);
                    } else {
                        directory
                                .find(id)
                                .filter(room -> room.setup().epoch() == epoch.getAsLong())
                                .ifPresent(room -> hand(room, messages));
                    }
                });
        return asleep;
    }

    /** Throws a {@link StorageFailure}. */
    public void findReplies() {
        long now = cluster.clock().getAsLong();
        awaited.forEach((id, waiting) -> {
            if (now - waiting.deadline > 0 && awaited.remove(id, waiting)) {
                waiting.outcome.completeExceptionally(new Refusal(
                        Code.TIMEOUT,
                        "The message is stored, but was not applied within " + REPLY_TIMEOUT.toSeconds() + " seconds"));
            }
        });
        if (!awaited.isEmpty()) {
            cluster.store()
                    .messages()
                    .outcomes(List.copyOf(awaited.keySet()))
                    .forEach((id, outcome) -> Optional.ofNullable(awaited.remove(id))
                            .ifPresent(waiting -> waiting.outcome.complete(outcome)));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // What a room has not settled is delivered again.
    private void hand(Room room, List<MessageStore.Delivery> messages) {
        String id = room.setup().id();
        busy.add(id);
        room.control()
                .deliver(messages.stream().map(MessageStore.Delivery::message).toList())
                .whenComplete((saved, failure) -> busy.remove(id));
    }
}
