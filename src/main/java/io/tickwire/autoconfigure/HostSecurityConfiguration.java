package io.tickwire.autoconfigure;

import io.tickwire.security.OwnPaths;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;

/** Takes Tickwire's paths out of the host's filter chains. A chain of our own would switch off Boot's default one. */
@ConditionalOnClass({WebSecurityCustomizer.class, SecurityFilterChain.class})
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
final class HostSecurityConfiguration {
    @Bean
    @ConditionalOnMissingBean(name = "tickwireSecurityCustomizer")
    WebSecurityCustomizer tickwireSecurityCustomizer(ListableBeanFactory beans) {
        return web -> web.ignoring()
                .requestMatchers(new OwnPaths(
                        DispatcherServletAutoConfiguration.DEFAULT_DISPATCHER_SERVLET_BEAN_NAME, ownPatterns(beans)));
    }

    /** Only mappings ahead of the host's controllers count: behind them, a path may turn out to be the host's. */
    private static List<String> ownPatterns(ListableBeanFactory beans) {
        return Stream.of(beans.getBeanNamesForType(SimpleUrlHandlerMapping.class))
                .filter(name -> name.startsWith("tickwire"))
                .map(name -> beans.getBean(name, SimpleUrlHandlerMapping.class))
                .filter(mapping -> mapping.getOrder() < 0)
                .flatMap(mapping -> mapping.getUrlMap().keySet().stream())
                .toList();
    }
}
