package io.tickwire.autoconfigure;

import io.tickwire.autoconfigure.properties.TickwireProperties;
import io.tickwire.rest.Proxies;
import io.tickwire.server.limits.Quotas;
import io.tickwire.transport.servlet.ArrivalValve;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** The limits for each player and address, and how an address is told. */
@Import(LimitsConfiguration.OnTomcat.class)
final class LimitsConfiguration {
    @Bean
    Quotas tickwireQuotas(TickwireProperties properties) {
        TickwireProperties.PerPlayer player = properties.limits().perPlayer();
        TickwireProperties.PerAddress address = properties.limits().perAddress();
        return new Quotas(
                new Quotas.PerPlayer(player.connections(), player.matches(), player.newRooms(), player.wrongInvites()),
                new Quotas.PerAddress(
                        address.connections(),
                        address.logins(),
                        address.newRooms(),
                        address.wrongInvites(),
                        address.wrongTokens()),
                System::nanoTime);
    }

    @Bean
    Proxies tickwireProxies(TickwireProperties properties) {
        return new Proxies(properties.trustedProxies());
    }

    @ConditionalOnClass(
            name = {"org.apache.catalina.Valve", "org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory"})
    static final class OnTomcat {
        @Bean
        Arrivals tickwireArrivals() {
            return new Arrivals();
        }
    }

    static final class Arrivals implements WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> {
        @Override
        public void customize(ConfigurableTomcatWebServerFactory factory) {
            factory.addEngineValves(new ArrivalValve());
        }
    }
}
