package io.tickwire.autoconfigure.transport;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** The property that gives a listener its port, and the condition that it is set. */
abstract class PortProperty implements Condition {
    private final String property;

    PortProperty(String property) {
        this.property = property;
    }

    /** An empty value counts as none, so that a variable can switch the listener off. */
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
        return !context.getEnvironment().getProperty(property, "").isBlank();
    }

    /** On the same interface as the web server. */
    static InetSocketAddress address(Environment environment, @Nullable Integer port) {
        InetAddress host = Binder.get(environment)
                .bind("server.address", InetAddress.class)
                .orElse(null);
        return new InetSocketAddress(host, Objects.requireNonNull(port));
    }

    /** Tells which port it got, as Boot does in {@code local.server.port}. */
    static void publish(ConfigurableEnvironment environment, String property, int port) {
        environment.getPropertySources().addFirst(new MapPropertySource(property, Map.of("local." + property, port)));
    }
}
