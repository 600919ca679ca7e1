package io.tickwire.autoconfigure;

import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.util.unit.DataSize;

/** Reads the values of {@code tickwire.*} as people type them. The host's properties pass through untouched. */
final class Spellings extends AbstractBindHandler {
    private static final ConfigurationPropertyName OURS = ConfigurationPropertyName.of("tickwire");
    private static final ConfigurationPropertyName PASSWORD = OURS.append("storage.password");

    /** Whoever writes 86400 here means seconds. Spring would take milliseconds, and no bound would notice. */
    private static final Set<ConfigurationPropertyName> NEED_A_UNIT =
            Set.of(OURS.append("guests.lifetime"), OURS.append("recordings.max-age"));

    Spellings(BindHandler parent) {
        super(parent);
    }

    @Override
    public @Nullable Object onSuccess(
            ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
        ConfigurationProperty typed = context.getConfigurationProperty();
        if (NEED_A_UNIT.contains(name)
                && typed != null
                && typed.getValue().toString().strip().matches("\\d+")) {
            throw new IllegalArgumentException(name + " needs a unit, as in 12h or 7d");
        }
        // A .properties file keeps the spaces at the end of a line, where nobody sees them.
        return super.onSuccess(
                name,
                target,
                context,
                OURS.isAncestorOf(name) && !name.equals(PASSWORD) && result instanceof String text
                        ? text.strip()
                        : result);
    }

    @Override
    public @Nullable Object onFailure(
            ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error) throws Exception {
        Class<?> type = target.getType().toClass();
        if (!OURS.isAncestorOf(name)
                || (type != DataSize.class && type != Duration.class)
                || !(error instanceof ConversionFailedException failed && failed.getValue() instanceof String text)) {
            return super.onFailure(name, target, context, error);
        }
        String plain = text.replaceAll("[\\s\\p{Z}]", "").toUpperCase(Locale.ROOT);
        Object value;
        try {
            // Spring's kilobyte has 1,024 bytes, so KiB means the same.
            value = type == DataSize.class
                    ? DataSize.parse(plain.replaceFirst("([KMGT])(IB)?$", "$1B"))
                    : DurationStyle.detectAndParse(plain);
        } catch (IllegalArgumentException unreadable) {
            String examples = type == DataSize.class ? "512KB, 64MB or 2GB" : "500ms, 10s, 2m, 12h or 7d";
            return super.onFailure(
                    name,
                    target,
                    context,
                    new IllegalArgumentException(
                            name + " takes a whole number and a unit, as in " + examples + ", not \"" + text + "\""));
        }
        return onSuccess(name, target, context, value);
    }
}
