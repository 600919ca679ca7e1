package io.tickwire.game;

import io.tickwire.Internal;
import io.tickwire.protocol.Code;

/** The rule for text by which something is stored and found: a room's key, a player's id, a message's key. */
@Internal
public final class StoredText {
    public static final int MAX_LENGTH = 128;

    private StoredText() {}

    /** Throws a {@link Refusal} that says what is wrong. */
    public static String require(String what, String text) {
        if (text.isEmpty() || text.length() > MAX_LENGTH) {
            throw new Refusal(
                    Code.INVALID,
                    "The " + what + " must have from 1 to " + MAX_LENGTH + " characters, not " + text.length());
        } else if (text.codePoints()
                .anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
            throw new Refusal(Code.INVALID, "The " + what + " has a control character or half a surrogate pair");
        }
        return text;
    }

    /** A player's id may be longer, since it comes from the application's accounts. */
    public static Recipient require(Recipient to) {
        if (to.name().length() <= MAX_LENGTH
                || to.name().length() > 4 * MAX_LENGTH
                || to.kind() != Recipient.Kind.PLAYER) {
            require("recipient", to.name());
        }
        if (to.kind() == Recipient.Kind.KEYED_ROOM) {
            require("recipient's type", to.type());
        }
        return to;
    }
}
