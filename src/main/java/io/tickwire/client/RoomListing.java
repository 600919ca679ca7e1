package io.tickwire.client;

import java.util.Map;

/** A public room. {@code players} counts reserved and held seats too. */
public record RoomListing(
        String id, String type, int players, int maxPlayers, boolean locked, Map<String, String> properties) {}
