package io.tickwire.autoconfigure;

import io.tickwire.server.Published;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.springframework.context.ApplicationListener;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.event.ApplicationListenerMethodAdapter;
import org.springframework.context.event.GenericApplicationListenerAdapter;
import org.springframework.context.support.AbstractApplicationContext;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationAwareOrderComparator;
import org.springframework.scheduling.annotation.Async;

/**
 * Calls the application's listeners for a published record. Spring's own publishing is not used: it does not say when
 * nobody listens, and a host may have set it to swallow exceptions or to return before the listeners have run.
 */
record PublishedListeners(AbstractApplicationContext context) implements Consumer<Published<?>> {
    private static final ResolvableType ANY_OTHER =
            ResolvableType.forClassWithGenerics(PayloadApplicationEvent.class, Void.class);

    /** By name, since a host need not have Spring's transactions. */
    private static final List<String> LATER =
            List.of(Async.class.getName(), "org.springframework.transaction.event.TransactionalEventListener");

    @Override
    public void accept(Published<?> published) {
        Class<?> type = published.value().getClass();
        PayloadApplicationEvent<?> event = new PayloadApplicationEvent<>(
                context, published, ResolvableType.forClassWithGenerics(Published.class, type));
        // One that takes every event, as a logger does, has not asked for this record.
        List<ApplicationListener<?>> listeners = context.getApplicationListeners().stream()
                .filter(listener -> takes(listener, event.getResolvableType()) && !takes(listener, ANY_OTHER))
                .sorted(AnnotationAwareOrderComparator.INSTANCE)
                .toList();
        if (listeners.isEmpty()) {
            throw new IllegalStateException("No @EventListener takes Published<" + type.getSimpleName() + ">");
        }
        listeners.forEach(PublishedListeners::requireSynchronous);
        listeners.forEach(listener -> new GenericApplicationListenerAdapter(listener).onApplicationEvent(event));
    }

    private static boolean takes(ApplicationListener<?> listener, ResolvableType event) {
        return new GenericApplicationListenerAdapter(listener).supportsEventType(event);
    }

    /** A record is deleted once its listeners have returned, so one that does its work later could lose it. */
    private static void requireSynchronous(ApplicationListener<?> listener) {
        if (listener instanceof ApplicationListenerMethodAdapter adapter) {
            Method method = adapter.getTargetMethod();
            if (Future.class.isAssignableFrom(method.getReturnType())
                    || LATER.stream()
                            .anyMatch(name -> AnnotatedElementUtils.isAnnotated(method, name)
                                    || AnnotatedElementUtils.isAnnotated(method.getDeclaringClass(), name))) {
                throw new IllegalStateException(
                        adapter.getListenerId()
                                + " would return before its work is done. Make it a plain @EventListener, with no @Async or future");
            }
        }
    }
}
