package io.tickwire.client.sync;

import io.tickwire.Internal;
import io.tickwire.client.connection.ClientSettings;
import io.tickwire.client.connection.Counters;
import io.tickwire.client.connection.Reconnector;
import io.tickwire.client.connection.RoomAddress;
import java.util.function.LongSupplier;

/** What the parts of one joined room share. Making it starts to connect. */
@Internal
public final class ClientContext {
    public final SchemaMapper mapper = new SchemaMapper();
    public final CallbackQueue callbacks = new CallbackQueue();
    public final LongSupplier clock;
    public final Counters counters = new Counters();
    public final Reconnector reconnector;
    public final OutgoingMessages outgoing;
    public final Pinger pinger;

    /** @param heldSeatOnly whether only to return to a seat, and not to take a new one */
    public ClientContext(ClientSettings settings, RoomAddress room, boolean heldSeatOnly) {
        clock = settings.clock();
        reconnector = new Reconnector(settings, room, heldSeatOnly, counters);
        outgoing = new OutgoingMessages(reconnector, mapper, callbacks, clock);
        pinger = new Pinger(reconnector, clock);
    }
}
