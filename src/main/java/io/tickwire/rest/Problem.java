package io.tickwire.rest;

import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import org.springframework.http.HttpStatus;

/** A refusal as RFC 9457 has it. With no {@code type}, the title is that of the status. */
record Problem(String title, int status, String code, String detail) {
    static final String NOT_FOUND = "not-found";
    static final String METHOD_NOT_ALLOWED = "method-not-allowed";
    static final String MALFORMED = "malformed-json";
    static final String TOO_LARGE = "too-large";

    static Problem of(Refusal refusal) {
        HttpStatus status = statusOf(refusal.code());
        return new Problem(status.getReasonPhrase(), status.value(), refusal.code(), refusal.getMessage());
    }

    private static HttpStatus statusOf(String code) {
        return switch (code) {
            case Code.INVALID, MALFORMED, Code.NO_SUCH_TYPE, Code.NO_QUEUE -> HttpStatus.BAD_REQUEST;
            case Code.UNAUTHORIZED -> HttpStatus.UNAUTHORIZED;
            case NOT_FOUND,
                    Code.NO_SUCH_ROOM,
                    Code.NO_SUCH_INVITE,
                    Code.NO_SUCH_PLAYER,
                    Code.NO_SUCH_NODE,
                    Code.NO_SUCH_RECORDING -> HttpStatus.NOT_FOUND;
            case METHOD_NOT_ALLOWED -> HttpStatus.METHOD_NOT_ALLOWED;
            case Code.ROOM_FULL, Code.ROOM_LOCKED, Code.RECORDING_LIVE -> HttpStatus.CONFLICT;
            case TOO_LARGE -> HttpStatus.CONTENT_TOO_LARGE;
            case Code.RATE_LIMITED -> HttpStatus.TOO_MANY_REQUESTS;
            case Code.INTERNAL_ERROR, Reason.ROOM_FAILED -> HttpStatus.INTERNAL_SERVER_ERROR;
            case Code.SERVER_FULL, Code.BUSY, Code.UNAVAILABLE, Code.STORAGE_UNAVAILABLE, Reason.SHUTDOWN ->
                HttpStatus.SERVICE_UNAVAILABLE;
            case Code.TIMEOUT -> HttpStatus.GATEWAY_TIMEOUT;
            default -> HttpStatus.FORBIDDEN;
        };
    }
}
