package io.tickwire.security;

import io.tickwire.Internal;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.schema.Hash;
import io.tickwire.server.Authenticator;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;

/** Players from the host's JWTs. Signature, expiry, issuer and audience are the decoder's to check. */
@Internal
public record JwtPlayers(JwtDecoder decoder, String nameClaim, List<String> passedClaims) implements Authenticator {
    private static final int MAX_SUBJECT_LENGTH = 255;

    /** Admits the JWTs that have this scope in {@code scope} or {@code scp}, as a list or between spaces. */
    public static Predicate<String> havingScope(JwtDecoder decoder, String scope) {
        return token -> decode(decoder, token).stream()
                .flatMap(jwt -> Stream.of("scope", "scp").flatMap(claim -> text(jwt, claim).stream()))
                .anyMatch(scopes -> List.of(scopes.split(" ", -1)).contains(scope));
    }

    @Override
    public Identity authenticate(String token) {
        Jwt jwt = decode(decoder, token)
                .orElseThrow(() -> new Refusal(Code.UNAUTHORIZED, "The token is not a valid JWT, or has expired"));
        String subject = text(jwt, "sub")
                .filter(id -> !id.isBlank() && id.length() <= MAX_SUBJECT_LENGTH)
                .orElseThrow(() -> new Refusal(
                        Code.UNAUTHORIZED, "The JWT needs a subject of 1 to " + MAX_SUBJECT_LENGTH + " characters"));
        Map<String, String> claims = new HashMap<>();
        passedClaims.forEach(claim -> text(jwt, claim).ifPresent(value -> claims.put(claim, value)));
        String name = Names.tidy(text(jwt, nameClaim).orElse(""));
        return new Identity(subject, name.isEmpty() ? generatedName(subject) : name, claims);
    }

    /** The same on every node, and too short to give away the subject, which is often an e-mail address. */
    private static String generatedName(String subject) {
        return "Player %04x".formatted(Hash.value(Hash.SEED, subject) & 0xffff);
    }

    /** Any other exception, such as an issuer that cannot be reached, is the server's fault and not the token's. */
    private static Optional<Jwt> decode(JwtDecoder decoder, String token) {
        try {
            return Optional.of(decoder.decode(token));
        } catch (BadJwtException bad) {
            return Optional.empty();
        }
    }

    private static Optional<String> text(Jwt jwt, String claim) {
        return Optional.ofNullable(jwt.getClaims().get(claim))
                .map(value -> value instanceof Collection<?> items
                        ? items.stream().map(String::valueOf).collect(Collectors.joining(" "))
                        : value.toString());
    }
}
