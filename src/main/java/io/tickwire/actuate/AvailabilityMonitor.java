package io.tickwire.actuate;

import io.tickwire.Internal;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.AvailabilityState;
import org.springframework.boot.availability.LivenessState;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.context.ApplicationEventPublisher;

/**
 * Fails the liveness and readiness probes while rooms get no thread to tick them, and readiness alone while the node wants no
 * clients. It changes the application's availability, which the
 * probes read anyway, so no health group has to be redefined. It undoes only what it did itself.
 */
@Internal
public final class AvailabilityMonitor {
    private static final System.Logger LOG = System.getLogger(AvailabilityMonitor.class.getName());
    private static final int ROOMS_NAMED = 10;

    private final Supplier<List<String>> stuckRooms;
    private final BooleanSupplier ready;
    private final ApplicationAvailability availability;
    private final ApplicationEventPublisher events;
    private boolean wasStuck;

    public AvailabilityMonitor(
            Supplier<List<String>> stuckRooms,
            BooleanSupplier ready,
            ApplicationAvailability availability,
            ApplicationEventPublisher events) {
        this.stuckRooms = stuckRooms;
        this.ready = ready;
        this.availability = availability;
        this.events = events;
    }

    static List<String> firstOf(List<String> rooms) {
        return rooms.stream().limit(ROOMS_NAMED).toList();
    }

    public synchronized void check() {
        List<String> rooms = stuckRooms.get();
        boolean stuck = !rooms.isEmpty();
        if (stuck && !wasStuck) {
            LOG.log(Level.ERROR, rooms.size() + " rooms have stopped ticking, among them " + firstOf(rooms));
        } else if (wasStuck && !stuck) {
            LOG.log(Level.INFO, "All rooms are ticking again");
        }
        wasStuck = stuck;
        update(stuck, LivenessState.class, LivenessState.CORRECT, LivenessState.BROKEN);
        update(
                stuck || !ready.getAsBoolean(),
                ReadinessState.class,
                ReadinessState.ACCEPTING_TRAFFIC,
                ReadinessState.REFUSING_TRAFFIC);
    }

    private <S extends AvailabilityState> void update(boolean failing, Class<S> probe, S good, S bad) {
        AvailabilityChangeEvent<S> last = availability.getLastChangeEvent(probe);
        if (last == null) {
            return; // Still starting.
        }
        if (failing && last.getState().equals(good)) {
            AvailabilityChangeEvent.publish(events, this, bad);
        } else if (!failing && last.getState().equals(bad) && equals(last.getSource())) {
            AvailabilityChangeEvent.publish(events, this, good);
        }
    }
}
