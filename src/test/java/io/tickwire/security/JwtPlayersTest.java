package io.tickwire.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.security.oauth2.jwt.Jwt;

class JwtPlayersTest {
    @Test
    void aPlayerWithNoNameGetsOneThatIsStableAndHidesTheirSubject() {
        assertThat(nameOf("ann@example.com", " "))
                .matches("Player [0-9a-f]{4}")
                .isEqualTo(nameOf("ann@example.com", ""))
                .isNotEqualTo(nameOf("bob@example.com", ""));
    }

    private static String nameOf(String subject, String name) {
        Jwt.Builder jwt = Jwt.withTokenValue("token").header("alg", "none").subject(subject);
        if (!name.isEmpty()) {
            jwt.claim("name", name);
        }
        return new JwtPlayers(token -> jwt.build(), "name", List.of())
                .authenticate("token")
                .name();
    }
}
