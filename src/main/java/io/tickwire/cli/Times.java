package io.tickwire.cli;

import java.time.Duration;
import java.util.Locale;
import org.springframework.format.annotation.DurationFormat;
import org.springframework.format.datetime.standard.DurationFormatterUtils;
import picocli.CommandLine.TypeConversionException;

/** Reads every option that is a time. A bare number is seconds. */
final class Times {
    private Times() {}

    static Duration parse(String typed) {
        String text = typed.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
        try {
            Duration time = DurationFormatterUtils.detectAndParse(text, DurationFormat.Unit.SECONDS);
            if (!text.isEmpty() && !time.isNegative()) {
                return time;
            }
        } catch (IllegalArgumentException unreadable) {
            throw notATime(typed);
        }
        throw notATime(typed);
    }

    private static TypeConversionException notATime(String typed) {
        return new TypeConversionException("it takes a time such as 500ms, 30s, 2m or PT2M, not '" + typed + "'");
    }
}
