package io.tickwire.security;

import static io.tickwire.rest.Route.anyone;
import static io.tickwire.rest.Route.player;
import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.POST;

import io.tickwire.Internal;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.rest.Call;
import io.tickwire.rest.Route;
import io.tickwire.rest.RouteGroup;
import io.tickwire.server.limits.Quotas;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a guest a token, renews it, and tells a player whose a token is. */
@Internal
public final class LoginRoutes implements RouteGroup {

    /** A guest with a fresh token, which is good for {@code expiresIn} seconds. */
    record Guest(String playerId, String token, String name, long expiresIn) {
        static Guest of(GuestTokens.Issued issued) {
            Identity guest = issued.identity();
            return new Guest(
                    guest.id(), issued.token(), guest.name(), issued.lifetime().toSeconds());
        }

        @Override
        public String toString() {
            return "Guest[playerId=" + playerId + ", name=" + name + "]";
        }
    }

    record GuestRequest(@Nullable String name) {}

    record Me(String playerId, String name) {}

    private final @Nullable GuestTokens guests;
    private final Quotas quotas;

    /** With no {@code guests}, their routes refuse. */
    public LoginRoutes(@Nullable GuestTokens guests, Quotas quotas) {
        this.guests = guests;
        this.quotas = quotas;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                anyone(POST, "/guests", "loginAsGuest", "Log in as a new guest")
                        .optionalBody(GuestRequest.class)
                        .creates(Guest.class, this::login),
                player(POST, "/guests/renew", "renewGuest", "Get a fresh token for the same guest")
                        .returns(Guest.class, call -> Guest.of(guests().renew(call.token()))),
                player(GET, "/me", "getMe", "Tell whose the token is")
                        .returns(
                                Me.class,
                                call -> new Me(call.player().id(), call.player().name())));
    }

    private Guest login(Call call) {
        GuestTokens issuer = guests();
        quotas.login(call.client());
        return Guest.of(issuer.issue(call.body(GuestRequest.class).name()));
    }

    private GuestTokens guests() {
        if (guests == null) {
            throw new Refusal("guests-disabled", "This server has no guests; use a token from its own login");
        }
        return guests;
    }
}
