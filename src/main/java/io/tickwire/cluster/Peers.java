package io.tickwire.cluster;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Questions and answers between nodes, over the {@link Post}. Safe for any thread. */
@Internal
public final class Peers {
    private static final System.Logger LOG = System.getLogger(Peers.class.getName());
    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    /** A question has a topic. An answer has the question's number, and a body or a refusal. */
    record Letter(
            String from,
            long number,
            @Nullable String topic,
            @Nullable JsonNode body,
            @Nullable Reason refusal) {}

    private record Desk<Q extends Record, A extends Record>(Topic<Q, A> topic, Function<Q, A> handler) {
        A answer(@Nullable JsonNode question) {
            return handler.apply(JSON.treeToValue(question, topic.question()));
        }
    }

    private record Awaited(String node, CompletableFuture<Letter> reply) {}

    private final String self;
    private final Post post;
    private final Executor answering;
    private final Map<String, Desk<?, ?>> desks = new ConcurrentHashMap<>();
    private final Map<Long, Awaited> awaited = new ConcurrentHashMap<>();
    private final AtomicLong numbers = new AtomicLong();

    /** @param answering runs the handlers of other nodes' questions, and rejects them when it has too many */
    public Peers(String self, Post post, Executor answering) {
        this.self = self;
        this.post = post;
        this.answering = answering;
    }

    /** The handler may block and ask others in turn. A {@link Refusal} that it throws reaches the asker. */
    public <Q extends Record, A extends Record> void answer(Topic<Q, A> topic, Function<Q, A> handler) {
        desks.put(topic.name(), new Desk<>(topic, handler));
    }

    /**
     * Fails with a {@link Refusal} and nothing else: the handler's, or {@code unavailable} when patience or the node's
     * lease runs out, in which case the handler may have run. This node's own answer is worked out by the calling
     * thread.
     */
    public <Q extends Record, A extends Record> CompletableFuture<A> ask(
            Node node, Topic<Q, A> topic, Q question, Duration patience) {
        if (node.id().equals(self)) {
            try {
                return CompletableFuture.completedFuture(askSelf(topic, question));
            } catch (Refusal refusal) {
                return CompletableFuture.failedFuture(refusal);
            }
        }
        long number = numbers.incrementAndGet();
        CompletableFuture<Letter> reply = new CompletableFuture<>();
        awaited.put(number, new Awaited(node.id(), reply));
        if (!send(node.id(), new Letter(self, number, topic.name(), JSON.valueToTree(question), null))) {
            reply.complete(refusing(number, StorageFailure.refusal()));
        }
        return reply.completeOnTimeout(refusing(number, silence()), patience.toNanos(), TimeUnit.NANOSECONDS)
                .thenApply(letter -> {
                    awaited.remove(number);
                    if (letter.refusal != null) {
                        throw new Refusal(letter.refusal);
                    }
                    return JSON.treeToValue(letter.body, topic.answer());
                });
    }

    /** Waits for an answer, or throws its {@link Refusal}. */
    public static <A> A await(CompletableFuture<A> answer) {
        try {
            return answer.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }

    public static Refusal silence() {
        return new Refusal(Code.UNAVAILABLE, "Another node did not answer in time; try again");
    }

    long questionsAsked() {
        return numbers.get();
    }

    /** @param asked the count from before the nodes were read, since a later question may be for a newer node */
    void giveUpOnAllBut(List<Node> live, long asked) {
        awaited.forEach((number, question) -> {
            if (number <= asked && live.stream().noneMatch(node -> node.id().equals(question.node))) {
                question.reply.complete(
                        refusing(number, new Refusal(Code.UNAVAILABLE, "The node that was asked has gone; try again")));
            }
        });
    }

    void listen() {
        post.listen(self, this::receive);
    }

    private <Q extends Record, A extends Record> A askSelf(Topic<Q, A> topic, Q question) {
        @SuppressWarnings("unchecked") // A name stands for one topic.
        Desk<Q, A> desk = (Desk<Q, A>) desk(topic.name());
        return desk.handler.apply(question);
    }

    private void receive(byte[] message) {
        Letter letter = JSON.readValue(message, Letter.class);
        String topic = letter.topic;
        if (topic == null) {
            Optional.ofNullable(awaited.get(letter.number)).ifPresent(question -> question.reply.complete(letter));
            return;
        }
        try {
            answering.execute(() -> send(letter.from, replyTo(topic, letter)));
        } catch (RejectedExecutionException overloaded) {
            LOG.log(Level.DEBUG, "Too many questions wait; the asker of " + topic + " will time out");
        }
    }

    private Letter replyTo(String topic, Letter question) {
        try {
            return new Letter(
                    self, question.number, null, JSON.valueToTree(desk(topic).answer(question.body)), null);
        } catch (Refusal refusal) {
            return refusing(question.number, refusal);
        } catch (RuntimeException failure) {
            LOG.log(Level.ERROR, "The answer to another node's " + topic + " failed", failure);
            return refusing(question.number, new Refusal(Code.INTERNAL_ERROR, "The request failed on the server"));
        }
    }

    private Desk<?, ?> desk(String topic) {
        Desk<?, ?> desk = desks.get(topic);
        if (desk == null) {
            throw new Refusal(Code.UNAVAILABLE, "Node " + self + " does not answer " + topic);
        }
        return desk;
    }

    private Letter refusing(long number, Refusal refusal) {
        return new Letter(self, number, null, null, refusal.reason());
    }

    private boolean send(String node, Letter letter) {
        try {
            post.send(node, JSON.writeValueAsBytes(letter));
            return true;
        } catch (StorageFailure failure) {
            LOG.log(Level.DEBUG, "A message for node " + node + " was not sent", failure);
            return false;
        }
    }
}
