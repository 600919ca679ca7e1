package io.tickwire.security;

import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** What a player may be called: anything in any script that is short and stays on its line. */
final class Names {
    static final int MAX_CODE_POINTS = 32;

    /** Controls, line breaks, half surrogates and direction overrides. Joiners stay: Persian and emoji need them. */
    private static final Pattern FORBIDDEN =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Z}\\p{Cf}]*");

    private Names() {}

    /** For a name that the player has typed and can correct. Empty if there is nothing to see in it. */
    static String check(String typed) {
        String name = Normalizer.normalize(typed.strip(), Normalizer.Form.NFC);
        if (name.codePointCount(0, name.length()) > MAX_CODE_POINTS) {
            throw new Refusal(Code.INVALID, "name is longer than " + MAX_CODE_POINTS + " characters");
        } else if (FORBIDDEN.matcher(name).find()) {
            throw new Refusal(Code.INVALID, "name has a control character");
        }
        return INVISIBLE.matcher(name).matches() ? "" : name;
    }

    /** For a name from an account, which must not keep its owner out. */
    static String tidy(String given) {
        String name = FORBIDDEN.matcher(given).replaceAll("").strip();
        int kept = Math.min(MAX_CODE_POINTS, name.codePointCount(0, name.length()));
        return name.substring(0, name.offsetByCodePoints(0, kept));
    }
}
