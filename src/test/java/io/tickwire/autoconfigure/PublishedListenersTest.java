package io.tickwire.autoconfigure;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.server.Published;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Async;

class PublishedListenersTest {
    record Won(String by) {}

    static class OnAnotherThread {
        @Async
        @EventListener
        void save(Published<Won> result) {}
    }

    static class WithAFuture {
        @EventListener
        CompletableFuture<Void> save(Published<Won> result) {
            return new CompletableFuture<>();
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {OnAnotherThread.class, WithAFuture.class})
    void aListenerThatWouldReturnBeforeItsWorkIsDoneDoesNotTakeTheRecord(Class<?> listener) {
        try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext(listener)) {
            Published<Won> result = new Published<>("1", "room", Instant.EPOCH, new Won("ann"));

            assertThatThrownBy(() -> new PublishedListeners(context).accept(result))
                    .hasMessageContainingAll(listener.getSimpleName(), "Make it a plain @EventListener");
        }
    }
}
