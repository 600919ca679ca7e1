package io.tickwire.security;

import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a player may be called: anything in any script that is short and stays on its line. */
final class Names {
    private static final int MAX_CODE_POINTS = 32;

    /** Controls, line breaks, half surrogates and direction overrides. Joiners stay: Persian and emoji need them. */
    private static final Pattern FORBIDDEN =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    /** The Hangul fillers and the empty Braille cell count as letters or signs, but show nothing. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Z}\\p{Cf}\\u115F\\u1160\\u3164\\uFFA0\\u2800]*");

    /** What pasting leaves at the ends. The look-behind keeps a long run of it from taking quadratic time. */
    private static final Pattern PADDING = Pattern.compile(
            "^%1$s++|(?<!%1$s)%1$s++$".formatted("[\\s\\p{Z}\\u200B\\uFEFF\\u202A-\\u202E\\u2066-\\u2069]"));

    /** What a reader takes for one character: a letter with its marks, or an emoji with all its parts. */
    private static final Pattern GRAPHEME = Pattern.compile("\\X");

    private Names() {}

    /** For a name that the player has typed and can correct. Empty if there is nothing to see in it. */
    static String check(String typed) {
        String name = plain(typed);
        int length = name.codePointCount(0, name.length());
        Matcher forbidden = FORBIDDEN.matcher(name);
        if (length > MAX_CODE_POINTS) {
            throw new Refusal(
                    Code.INVALID,
                    "The name is longer than " + MAX_CODE_POINTS + " characters: it has " + length
                            + ", counting each mark and each part of an emoji");
        } else if (forbidden.find()) {
            throw new Refusal(
                    Code.INVALID,
                    "The name has the control character U+%04X".formatted(name.codePointAt(forbidden.start())));
        }
        return name;
    }

    /** For a name from an account, which must not keep its owner out. A long one is cut between graphemes. */
    static String tidy(String given) {
        String name = plain(FORBIDDEN.matcher(given).replaceAll(""));
        Matcher grapheme = GRAPHEME.matcher(name);
        int end = 0;
        while (grapheme.find() && name.codePointCount(0, grapheme.end()) <= MAX_CODE_POINTS) {
            end = grapheme.end();
        }
        return name.substring(0, end).strip();
    }

    private static String plain(String text) {
        String name = Normalizer.normalize(PADDING.matcher(text).replaceAll(""), Normalizer.Form.NFC);
        return INVISIBLE.matcher(name).matches() ? "" : name;
    }
}
