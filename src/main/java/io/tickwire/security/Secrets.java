package io.tickwire.security;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Unguessable text that is safe in a header. */
final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    /** Empty if the property is unset or blank. Boot leaves a placeholder that it cannot fill, which anyone can guess. */
    static Optional<String> configured(String property, @Nullable String value) {
        Optional<String> secret = Optional.ofNullable(value).map(String::strip).filter(text -> !text.isEmpty());
        if (secret.filter(text -> text.matches("\\$\\{.*}")).isPresent()) {
            throw new IllegalArgumentException(property + " is a placeholder that has no value");
        }
        return secret;
    }

    static String generate(int bytes) {
        byte[] secret = new byte[bytes];
        RANDOM.nextBytes(secret);
        return encode(secret);
    }

    static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
