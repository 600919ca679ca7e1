package io.tickwire.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.game.Reason;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.transport.RawSocket;
import io.tickwire.transport.RunningNode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.context.annotation.Bean;

@Timeout(120)
class ShutdownTest {
    static class Saving {
        final CompletableFuture<String> saved = new CompletableFuture<>();

        @Bean
        RoomType saving() {
            return RoomType.named("saving")
                    .onClose((world, reason) -> world.call(
                            () -> {
                                Thread.sleep(300); // A database, slower than the rest of the shutdown.
                                return saved.complete(reason.code());
                            },
                            (later, result) -> {},
                            (later, failure) -> {}))
                    .build();
        }
    }

    @Test
    void clientsHearTheReasonAndTheGameSavesBeforeTheServerGoes() throws Exception {
        RunningNode node = RunningNode.start(List.of(Saving.class));
        Saving game = node.bean(Saving.class);
        try (node;
                RawSocket client = RawSocket.joined(node.endpoint(), node.open("saving"), node.guest())) {
            node.close();

            assertThat(game.saved).isCompletedWithValue(Reason.SHUTDOWN);
            assertThat(client.skipTo(ServerMessage.Closed.class).code()).isEqualTo(Reason.SHUTDOWN);
            assertThat(client.read().opcode()).isEqualTo(RawSocket.CLOSE);
        }
    }

    @Test
    void thePoolRefusesWorkPastItsLimitAndInterruptsWhatOutlastsAShutdown() throws Exception {
        RpcPool pool = new RpcPool("test", 1, 1, Duration.ofMillis(10));
        CountDownLatch interrupted = new CountDownLatch(1);
        pool.execute(() -> {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                interrupted.countDown();
            }
        });
        pool.execute(() -> {});
        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);

        pool.finish();

        interrupted.await();
        assertThatThrownBy(() -> pool.execute(() -> {})).hasMessageContaining("shutdown");
    }
}
