package io.tickwire.client;

import io.tickwire.Internal;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Which transport a client wants, and what all its rooms have learnt of the network. */
@Internal
public final class TransportPreference {
    private final Optional<Transport.Kind> only;
    private final BooleanSupplier hasLibrary;

    /** QUIC has failed, and not worked since, so that nobody waits for it. */
    volatile boolean doubtsQuic;

    /** @param hasLibrary is first asked when a node offers QUIC, since it loads native code */
    TransportPreference(Optional<Transport.Kind> only, BooleanSupplier hasLibrary) {
        this.only = only;
        this.hasLibrary = hasLibrary;
    }

    static TransportPreference webSocket() {
        return new TransportPreference(Optional.of(Transport.Kind.WEBSOCKET), () -> false);
    }

    boolean insistsOn(Transport.Kind kind) {
        return only.equals(Optional.of(kind));
    }

    boolean mayChooseQuic() {
        return only.isEmpty() && hasLibrary.getAsBoolean();
    }
}
