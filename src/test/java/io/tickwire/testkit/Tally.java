package io.tickwire.testkit;

import io.tickwire.game.Reason;
import io.tickwire.room.context.Telemetry;
import java.util.ArrayList;
import java.util.List;

/** Telemetry that a test can read back. */
public final class Tally implements Telemetry {
    public final List<Throwable> thrown = new ArrayList<>();
    public final List<String> closed = new ArrayList<>();
    public final List<String> refused = new ArrayList<>();
    public final List<String> resynced = new ArrayList<>();
    public final List<String> desynced = new ArrayList<>();
    public int overruns;

    @Override
    public void desynced(String type) {
        desynced.add(type);
    }

    @Override
    public void threw(String type, Throwable failure) {
        thrown.add(failure);
    }

    @Override
    public void closed(String type, Reason reason) {
        closed.add(type + " " + reason.code());
    }

    @Override
    public void refused(String code) {
        refused.add(code);
    }

    @Override
    public void resynced(String type, String cause) {
        resynced.add(cause);
    }

    @Override
    public void overran(String type) {
        overruns++;
    }
}
