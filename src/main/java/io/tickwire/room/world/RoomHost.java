package io.tickwire.room.world;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.WorldHost;

/** What the world of any room can ask for. Each {@link SyncMode} adds the rest. */
@Internal
public abstract class RoomHost implements WorldHost {
    protected final DeferredActions actions;

    protected RoomHost(DeferredActions actions) {
        this.actions = actions;
    }

    @Override
    public void remove(Entity player, Reason reason) {
        actions.later(new RoomAction.Remove(player, reason));
    }

    @Override
    public void lock(boolean locked) {
        actions.later(new RoomAction.Lock(locked));
    }

    @Override
    public void close(Reason reason) {
        actions.later(new RoomAction.Close(reason, false));
    }
}
