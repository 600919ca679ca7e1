package io.tickwire.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.header;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import io.swagger.v3.oas.models.OpenAPI;
import io.tickwire.autoconfigure.TickwireAutoConfiguration;
import io.tickwire.game.Identity;
import io.tickwire.server.Authenticator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** What the shared server cannot show, since it has one set of properties. */
class OtherSettingsTest {
    private final WebApplicationContextRunner runner = new WebApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(WebMvcAutoConfiguration.class, TickwireAutoConfiguration.class))
            .withUserConfiguration(Games.class, Profiles.class);

    @RestController
    static class Profiles {
        @GetMapping({"/api/me", "/**"})
        String page() {
            return "the host's";
        }
    }

    @Test
    void aHostWithOneOfOurPathsIsToldHowToMoveThem() {
        runner.run(context -> assertThat(context).getFailure().hasMessageContainingAll("/api/me", "tickwire.api.path"));
    }

    @Test
    void aFullServerOpensNoRoomForAPlayerOrAnAdminButStillSeatsPlayers() {
        runner.withPropertyValues(
                        "tickwire.api.path=/play",
                        "tickwire.admin.token=ann",
                        "tickwire.limits.rooms=1",
                        "tickwire.startup-rooms=table")
                .withBean(Authenticator.class, () -> token -> new Identity(token, token))
                .run(context -> {
                    MockMvc mvc = MockMvcBuilders.webAppContextSetup(context).build();

                    for (String path : List.of("/play/matches", "/play/admin/rooms")) {
                        mvc.perform(post(path)
                                        .header("Authorization", "Bearer ann")
                                        .content("{\"type\":\"locked\"}"))
                                .andExpectAll(
                                        status().isServiceUnavailable(),
                                        jsonPath("$.code").value("server-full"));
                    }
                    mvc.perform(post("/play/matches")
                                    .header("Authorization", "Bearer ann")
                                    .content("{\"type\":\"table\"}"))
                            .andExpect(status().isOk());
                });
    }

    @Test
    void movedRoutesWorkWithAccountsAPublicUrlACatchAllAndNoSpringdoc() {
        runner.withClassLoader(new FilteredClassLoader("org.springdoc", "io.swagger"))
                .withPropertyValues("tickwire.api.path=/play/v1", "tickwire.node.public-url=https://eu.example")
                .withBean(Authenticator.class, () -> token -> new Identity(token, token))
                .run(context -> {
                    MockMvc mvc = MockMvcBuilders.webAppContextSetup(context).build();

                    assertThat(context).doesNotHaveBean("tickwireOpenApiRoutes");
                    mvc.perform(post("/play/v1/guests"))
                            .andExpectAll(
                                    status().isForbidden(), jsonPath("$.code").value("guests-disabled"));
                    mvc.perform(post("/play/v1/matches")
                                    .header("Authorization", "Bearer ann")
                                    .header("Origin", "https://elsewhere.example")
                                    .content("{\"type\":\"table\"}"))
                            .andExpect(jsonPath("$.url").value("wss://eu.example/ws"))
                            .andExpect(header().doesNotExist("Access-Control-Allow-Origin"));
                    mvc.perform(get("/api/me")).andExpect(status().isOk());

                    OpenAPI ours = new OpenAPI();
                    new OpenApiRoutes(context.getBean(RouteTable.class)).customise(ours);
                    assertThat(ours.getInfo().getTitle()).isEqualTo("Tickwire");
                    assertThat(ours.getPaths()).containsKey("/play/v1/matches");
                });
    }
}
