package io.tickwire.autoconfigure.properties;

import io.tickwire.Internal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.ResolvableType;
import org.springframework.util.unit.DataSize;

/**
 * Tidies the values of {@code tickwire.*} for Spring's parsers, which take neither {@code 64MiB} nor {@code 20 s}. It is
 * no converter, since Boot would apply one to the host's properties too.
 */
@Internal
public final class ValueFormats extends AbstractBindHandler {
    private static final ConfigurationPropertyName OURS = ConfigurationPropertyName.of("tickwire");
    private static final ConfigurationPropertyName PASSWORD = OURS.append("storage.password");

    /** Whoever writes 86400 here means seconds. Spring would take milliseconds, and no bound would notice. */
    private static final Set<ConfigurationPropertyName> NEED_A_UNIT =
            Set.of(OURS.append("guests.lifetime"), OURS.append("recordings.max-age"));

    /** The sizes and durations, which Boot is asked to leave as they were typed. */
    private final Map<ConfigurationPropertyName, Class<?>> quantities = new HashMap<>();

    public ValueFormats(BindHandler parent) {
        super(parent);
    }

    @Override
    public <T> @Nullable Bindable<T> onStart(ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
        Class<?> type = target.getType().toClass();
        if (OURS.isAncestorOf(name) && (type == DataSize.class || type == Duration.class)) {
            quantities.put(name, type);
            return super.onStart(name, Bindable.of(ResolvableType.forClass(Object.class)), context);
        }
        return super.onStart(name, target, context);
    }

    @Override
    public @Nullable Object onSuccess(
            ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
        Object value = super.onSuccess(name, target, context, result);
        if (quantities.containsKey(name)) {
            return quantity(
                    name, result.toString().replaceAll("[\\s\\p{Z}]", "").toUpperCase(Locale.ROOT));
        } else if (OURS.isAncestorOf(name) && !name.equals(PASSWORD) && result instanceof String text) {
            // A .properties file keeps the spaces at the end of a line, where nobody sees them.
            return text.strip();
        }
        return value;
    }

    private @Nullable Object quantity(ConfigurationPropertyName name, String text) {
        if (text.isEmpty()) {
            return null;
        } else if (NEED_A_UNIT.contains(name) && text.matches("\\+?\\d+")) {
            throw new IllegalArgumentException(name + " needs a unit, as in 12h or 7d");
        }
        // Spring's kilobyte has 1,024 bytes, so KiB means the same.
        return quantities.get(name) == DataSize.class
                ? DataSize.parse(text.replaceFirst("([KMGT])(IB)?$", "$1B"))
                : DurationStyle.detectAndParse(text);
    }
}
