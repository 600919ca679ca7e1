package io.tickwire.loadtest;

import io.tickwire.client.Match;
import io.tickwire.client.connection.ClientSettings;
import java.util.concurrent.CompletableFuture;

/** How bots get to a room. */
@FunctionalInterface
interface BotMatchmaker {
    /** A reserved place, and the means to take it. */
    record Ticket(ClientSettings settings, Match match) {}

    /** Logs this bot in if need be, and matchmakes. It does not block. */
    CompletableFuture<Ticket> match(int bot);
}
