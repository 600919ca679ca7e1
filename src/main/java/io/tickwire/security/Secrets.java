package io.tickwire.security;

import java.security.SecureRandom;
import java.util.Base64;

/** Unguessable text that is safe in a header. */
final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    static String generate(int bytes) {
        byte[] secret = new byte[bytes];
        RANDOM.nextBytes(secret);
        return encode(secret);
    }

    static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
