package io.tickwire.autoconfigure;

import io.tickwire.server.Published;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.event.GenericApplicationListenerAdapter;
import org.springframework.context.support.AbstractApplicationContext;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotationAwareOrderComparator;

/**
 * Calls the application's listeners for a published record. Spring's own publishing is not used: it does not say when
 * nobody listens, and a host may have set it to swallow exceptions or to return before the listeners have run.
 */
record PublishedListeners(AbstractApplicationContext context) implements Consumer<Published<?>> {
    private static final ResolvableType ANY_OTHER =
            ResolvableType.forClassWithGenerics(PayloadApplicationEvent.class, Void.class);

    @Override
    public void accept(Published<?> published) {
        Class<?> type = published.value().getClass();
        PayloadApplicationEvent<?> event = new PayloadApplicationEvent<>(
                context, published, ResolvableType.forClassWithGenerics(Published.class, type));
        // One that takes every event, as a logger does, has not asked for this record.
        List<GenericApplicationListenerAdapter> listeners = context.getApplicationListeners().stream()
                .map(GenericApplicationListenerAdapter::new)
                .filter(listener ->
                        listener.supportsEventType(event.getResolvableType()) && !listener.supportsEventType(ANY_OTHER))
                .sorted(AnnotationAwareOrderComparator.INSTANCE)
                .toList();
        if (listeners.isEmpty()) {
            throw new IllegalStateException("No @EventListener takes Published<" + type.getSimpleName() + ">");
        }
        listeners.forEach(listener -> listener.onApplicationEvent(event));
    }
}
