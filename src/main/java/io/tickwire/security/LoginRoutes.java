package io.tickwire.security;

import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.POST;

import io.tickwire.Internal;
import io.tickwire.game.Refusal;
import io.tickwire.rest.Call;
import io.tickwire.rest.Reply;
import io.tickwire.rest.Route;
import io.tickwire.rest.Route.Caller;
import io.tickwire.server.limits.Quotas;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a guest a token, renews it, and tells a player whose a token is. */
@Internal
public final class LoginRoutes {
    /** Signs guests' tokens. */
    public interface Guests {
        /** A new guest, with a name of its own choice if there is none. Throws a {@link Refusal} for a bad name. */
        Guest issue(@Nullable String name);

        /** The same guest with a fresh token. Throws a {@link Refusal} for a token that is no guest's. */
        Guest renew(String token);
    }

    /** A guest with a fresh token, which is good for {@code expiresIn} seconds. */
    public record Guest(String playerId, String token, String name, long expiresIn) {
        @Override
        public String toString() {
            return "Guest[playerId=" + playerId + ", name=" + name + "]";
        }
    }

    record GuestRequest(@Nullable String name) {}

    record Me(String playerId, String name) {}

    private final @Nullable Guests guests;
    private final Quotas quotas;

    /** With no {@code guests}, their routes refuse. */
    public LoginRoutes(@Nullable Guests guests, Quotas quotas) {
        this.guests = guests;
        this.quotas = quotas;
    }

    public List<Route> routes() {
        return List.of(
                Caller.ANYONE
                        .may(POST, "/guests")
                        .optionalBody(GuestRequest.class)
                        .answers(201, Guest.class)
                        .to("loginAsGuest", "Log in as a new guest", this::login),
                Caller.PLAYER
                        .may(POST, "/guests/renew")
                        .answers(200, Guest.class)
                        .to("renewGuest", "Get a fresh token for the same guest", this::renew),
                Caller.PLAYER
                        .may(GET, "/me")
                        .answers(200, Me.class)
                        .to("getMe", "Tell whose the token is", LoginRoutes::me));
    }

    private Reply login(Call call) {
        Guests issuer = guests();
        quotas.login(call.client());
        return Reply.of(201, issuer.issue(call.body(GuestRequest.class).name()));
    }

    private Reply renew(Call call) {
        return Reply.ok(guests().renew(call.token()));
    }

    private Guests guests() {
        if (guests == null) {
            throw new Refusal("guests-disabled", "This server has no guests; use a token from its own login");
        }
        return guests;
    }

    private static Reply me(Call call) {
        return Reply.ok(new Me(call.player().id(), call.player().name()));
    }
}
