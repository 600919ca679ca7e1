package io.tickwire.autoconfigure;

import io.tickwire.autoconfigure.properties.TickwireProperties;
import io.tickwire.autoconfigure.storage.ConfiguredStorage;
import io.tickwire.security.AdminAccess;
import io.tickwire.security.JwtPlayers;
import io.tickwire.server.Authenticator;
import java.util.Objects;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.security.oauth2.jwt.JwtDecoder;

/** Players and admins from the host's JWTs. Imported before {@link IdentityConfiguration}, which fills in the rest. */
@ConditionalOnClass(JwtDecoder.class)
@ConditionalOnBean(JwtDecoder.class)
final class JwtConfiguration {
    @Bean
    @ConditionalOnMissingBean
    Authenticator tickwireJwtPlayers(JwtDecoder decoder, TickwireProperties properties) {
        return new JwtPlayers(
                decoder, properties.jwt().nameClaim(), properties.jwt().claims());
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty("tickwire.admin.scope")
    AdminAccess tickwireJwtAdminAccess(JwtDecoder decoder, TickwireProperties properties, ConfiguredStorage storage) {
        String scope = Objects.requireNonNull(properties.admin().scope());
        return new AdminAccess(
                properties.admin().token(), storage.secret("admin"), JwtPlayers.havingScope(decoder, scope));
    }
}
