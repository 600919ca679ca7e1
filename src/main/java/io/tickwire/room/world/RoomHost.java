package io.tickwire.room.world;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.Recipient;
import io.tickwire.game.WorldHost;
import io.tickwire.room.context.OutgoingMessage;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.SaveEffect;
import io.tickwire.schema.evolution.StoredRecord;

/** What the world of any room can ask for. Each {@link SyncMode} adds the rest. */
@Internal
public abstract class RoomHost implements WorldHost {
    protected final DeferredActions actions;

    protected final RoomSetup setup;

    protected RoomHost(RoomSetup setup, DeferredActions actions) {
        this.setup = setup;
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

    @Override
    public void publish(Record value) {
        actions.effects()
                .addWithinLimit(
                        new SaveEffect.Publish(nextEffectId(), value.getClass().getName(), StoredRecord.write(value)));
    }

    @Override
    public void send(Recipient to, Record message) {
        actions.effects().addWithinLimit(new SaveEffect.Send(OutgoingMessage.of(to, nextEffectId(), message)));
    }

    private String nextEffectId() {
        return setup.id() + "-" + setup.epoch() + "-" + actions.effects().count();
    }
}
