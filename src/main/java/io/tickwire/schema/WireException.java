package io.tickwire.schema;

import io.tickwire.Internal;

/** Bytes or values that are not what the schema or the protocol allows. The message is safe to show to the sender. */
@Internal
public final class WireException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String path;
    private final String problem;

    public WireException(String problem) {
        this("", problem);
    }

    private WireException(String path, String problem) {
        // Clients can cause these at will, and the path says more than a stack trace would.
        super(path.isEmpty() ? problem : path + ": " + problem, null, false, false);
        this.path = path;
        this.problem = problem;
    }

    /** The same fault, seen from the record or field that contains it. */
    public WireException within(String name) {
        return new WireException(path.isEmpty() ? name : name + "." + path, problem);
    }
}
