package io.tickwire.rest;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.server.Authenticator;
import io.tickwire.server.Matchmaker;
import io.tickwire.server.Reservation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.CorsRegistry;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** An application with routes among Tickwire's, and advice, CORS and an interceptor that ask for every path. */
@EnableAutoConfiguration
@Import({Games.class, LastingGame.class, NosyHost.Routes.class, NosyHost.Advice.class})
class NosyHost implements WebMvcConfigurer {
    static final String ORIGIN = "https://host.example";

    record Room(String roomName, String nothing) {}

    @RestController
    static class Routes {
        @Autowired
        Matchmaker matchmaker;

        @GetMapping({"/api/other", "/api/admin/users"})
        Room other() {
            return new Room("kitchen", null);
        }

        @PostMapping("/api/admin/upload")
        String upload(HttpServletRequest request) {
            return request.getContentType();
        }

        @PostMapping("/api/lobby/{playerId}")
        Reservation lobby(@PathVariable("playerId") String playerId) {
            return matchmaker.match(new Identity(playerId, playerId), MatchRequest.newPrivate("table"));
        }

        @GetMapping("/api/failing")
        Room failing() {
            throw new Refusal("mine", "the host's own");
        }
    }

    @RestControllerAdvice
    static class Advice {
        @ExceptionHandler
        ResponseEntity<Map<String, Boolean>> any(Exception failure) {
            return ResponseEntity.status(418).body(Map.of("host", true));
        }
    }

    @Bean
    Authenticator accounts() {
        return token -> switch (token) {
            case "member" -> new Identity("guest-lookalike", "Member");
            case "cheat" -> throw new Refusal("banned", "Until Friday");
            default -> throw new Refusal(Code.UNAUTHORIZED, "The token was not issued by this server; log in again");
        };
    }

    @Bean
    OpenAPI hostApi() {
        return new OpenAPI().info(new Info().title("The host").version("7"));
    }

    @Override
    public void addCorsMappings(CorsRegistry registry) {
        registry.addMapping("/**").allowedOrigins(ORIGIN);
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new HandlerInterceptor() {
            @Override
            public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
                response.setHeader("X-Host", "seen");
                return true;
            }
        });
    }
}
