package io.tickwire.client.connection;

import io.tickwire.Internal;
import java.util.function.BooleanSupplier;

/** Which transport a client wants, and what all its rooms have learnt of the network. */
@Internal
public final class TransportPreference {
    final boolean insistsOnQuic;
    final BooleanSupplier mayChooseQuic;

    /** QUIC has failed, and not worked since, so that nobody waits for it. */
    volatile boolean doubtsQuic;

    /** @param mayChooseQuic is first asked when a node offers QUIC, since it may load native code */
    public TransportPreference(boolean insistsOnQuic, BooleanSupplier mayChooseQuic) {
        this.insistsOnQuic = insistsOnQuic;
        this.mayChooseQuic = mayChooseQuic;
    }
}
