package io.tickwire.client;

import io.tickwire.client.replicated.TypedReplica;
import io.tickwire.client.sync.CallbackQueue;
import io.tickwire.ecs.Change;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.replication.replica.Edits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Turns a replica's changes into calls of {@code onEnter}, {@code onChange} and {@code onExit}. */
final class ComponentListeners implements TypedReplica.Listener {
    final CallbackQueue.ByType<BiConsumer<Entity, Record>> enter;
    final CallbackQueue.ByType<ClientRoom.ChangeListener<Record>> change;
    final CallbackQueue.ByType<ClientRoom.ExitListener<Record>> exit;

    ComponentListeners(CallbackQueue callbacks) {
        enter = callbacks.new ByType<>();
        change = callbacks.new ByType<>();
        exit = callbacks.new ByType<>();
    }

    @Override
    public void changed(List<Change> changes, Snapshot before, List<Edits.Removal> removals) {
        Map<Long, Exit> exits = new HashMap<>();
        removals.forEach(removal -> exits.put(removal.id(), removal.hidden() ? Exit.HIDDEN : Exit.DESTROYED));
        for (Change each : changes) {
            Entity entity = each.entity();
            if (each instanceof Change.Add add) {
                enter.of(add.value().getClass()).tell(on -> on.accept(entity, add.value()));
            } else if (each instanceof Change.Update update) {
                change.of(update.after().getClass()).tell(on -> on.changed(entity, update.before(), update.after()));
            } else if (each instanceof Change.Remove remove) {
                exited(entity, remove.before(), Exit.REMOVED);
            } else if (each instanceof Change.Delete) {
                Exit why = exits.getOrDefault(entity.id(), Exit.UNKNOWN);
                before.components(entity).forEach(component -> exited(entity, component, why));
            }
        }
    }

    private void exited(Entity entity, Record last, Exit why) {
        exit.of(last.getClass()).tell(on -> on.exited(entity, last, why));
    }
}
