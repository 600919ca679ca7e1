package io.tickwire.netcode;

/** Tells a rule that differs from the server's from the odd correction that any game has. */
final class MispredictionDetector {
    private static final int WINDOW_SECONDS = 2;

    private final boolean[] window;
    private int next;
    private int wrong;
    private boolean reported;

    MispredictionDetector(int tickRate) {
        window = new boolean[WINDOW_SECONDS * tickRate];
    }

    /** Notes an acknowledged tick. Returns true once for each episode, which ends with a window free of errors. */
    boolean begins(boolean mispredicted) {
        wrong += (mispredicted ? 1 : 0) - (window[next] ? 1 : 0);
        window[next] = mispredicted;
        next = (next + 1) % window.length;
        boolean begins = !reported && 2 * wrong > window.length;
        reported = begins || (reported && wrong > 0);
        return begins;
    }
}
