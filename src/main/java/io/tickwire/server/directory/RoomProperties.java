package io.tickwire.server.directory;

import io.tickwire.Internal;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Checks the properties that a request names against those that its room type declares. */
@Internal
public final class RoomProperties {
    static final int MAX_VALUE_LENGTH = 64;

    private RoomProperties() {}

    /** The requested values, with the defaults for the rest. Throws a {@link Refusal} that names a wrong one. */
    public static Map<String, String> complete(RoomType type, Map<String, String> requested) {
        Map<String, List<String>> declared = type.rules().admission().properties();
        Map<String, String> all = type.rules().admission().defaults();
        requested.forEach((name, typed) -> {
            List<String> allowed = declared.get(name);
            // Keyboards differ in whether an accent is a character of its own.
            String value = allowed != null && allowed.contains(typed) ? typed : Normalizer.normalize(typed, Form.NFC);
            if (allowed == null) {
                throw invalid(type.name() + " has no property " + quoted(name) + "; it has " + all.keySet());
            } else if (!allowed.isEmpty() && !allowed.contains(value)) {
                throw invalid(name + " must be one of " + allowed + ", not " + quoted(value));
            } else if (allowed.isEmpty() && value.length() > MAX_VALUE_LENGTH) {
                throw invalid(name + " is longer than " + MAX_VALUE_LENGTH + " characters");
            }
            all.put(name, value);
        });
        return Collections.unmodifiableMap(all);
    }

    /** A user's text, short enough to put in an error. */
    public static String quoted(String text) {
        return "\"" + (text.length() > MAX_VALUE_LENGTH ? text.substring(0, MAX_VALUE_LENGTH) + "..." : text) + "\"";
    }

    private static Refusal invalid(String message) {
        return new Refusal(Code.INVALID, message);
    }
}
