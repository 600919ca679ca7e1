package io.tickwire.rest;

import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an Authorization header, and tells what pasting has done to a token. No message repeats any of it. */
final class Bearer {
    private static final Pattern HEADER = Pattern.compile("(?is)Bearer\\s+(.+)");

    private Bearer() {}

    static String tokenIn(@Nullable String header, Route.Caller caller) {
        Matcher bearer = HEADER.matcher(header == null ? "" : header.strip());
        if (!bearer.matches()) {
            throw new Refusal(
                    Code.UNAUTHORIZED,
                    "Send the header Authorization: Bearer TOKEN, with "
                            + (caller == Route.Caller.ADMIN ? "the admin token" : "a player's token"));
        }
        String token = bearer.group(1);
        if (token.chars().anyMatch(Character::isWhitespace)) {
            throw new Refusal(
                    Code.UNAUTHORIZED,
                    HEADER.matcher(token).matches() ? "The header has Bearer twice" : "The token has a space in it");
        }
        return token;
    }

    /** The hint comes only after a refusal, since a host's own tokens may look like anything. */
    static Refusal refused(String token, Refusal cause) {
        String hint = "";
        if (!cause.code().equals(Code.UNAUTHORIZED)) {
            return cause;
        } else if (token.matches("[\"'<].*[\"'>]")) {
            hint = ". It is in quotes or brackets; leave them out";
        } else if (!token.matches("\\p{Graph}+")) {
            hint = ". It has a character that is not ASCII, perhaps an invisible one";
        }
        return new Refusal(cause.code(), cause.getMessage() + hint);
    }
}
