package io.tickwire.cluster;

import io.tickwire.Internal;

/** A kind of question that one node asks another. Both records travel as JSON, so a newer node may add fields. */
@Internal
public record RpcMethod<Q extends Record, A extends Record>(String name, Class<Q> question, Class<A> answer) {
    /** For a question or an answer with nothing in it. */
    public record Nothing() {}
}
