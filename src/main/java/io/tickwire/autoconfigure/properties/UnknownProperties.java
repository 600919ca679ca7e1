package io.tickwire.autoconfigure.properties;

import io.tickwire.Internal;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Boot refuses an unknown key in a file or an argument, but not in the environment or the system properties. There it
 * is only worth a warning, since others write there too: Kubernetes sets TICKWIRE_PORT for a service of that name.
 */
@Internal
public final class UnknownProperties {
    private static final System.Logger LOG = System.getLogger(UnknownProperties.class.getName());

    private UnknownProperties() {}

    public static void warn(ConfigurableEnvironment environment) {
        Set<String> known = keys("tickwire", TickwireProperties.class).collect(Collectors.toSet());
        List<String> stray = Stream.of(environment.getSystemEnvironment(), environment.getSystemProperties())
                .flatMap(source -> source.keySet().stream())
                .filter(name -> name.matches("(?i)tickwire[._].*") && !known.contains(letters(name)))
                .sorted()
                .toList();
        if (!stray.isEmpty()) {
            LOG.log(Level.WARNING, "These are not properties of Tickwire's, and are ignored: " + stray);
        }
    }

    private static Stream<String> keys(String prefix, Class<?> type) {
        return type.isRecord()
                ? Stream.of(type.getRecordComponents()).flatMap(part -> keys(prefix + part.getName(), part.getType()))
                : Stream.of(letters(prefix));
    }

    /** The same for every spelling of a key, and for every index of a list. */
    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    }
}
