package io.tickwire.replication;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.game.World;
import org.jspecify.annotations.Nullable;

/** One connection's place in a room's stream of revisions. It starts pending: no diffs until it has a FullState. */
@Internal
public final class Viewer {
    /** {@link Entity#WORLD} for a spectator. */
    final Entity player;

    /** Null but for a kill-cam. */
    final @Nullable Disclosure disclosure;

    /** Stands for the player who is shown that kill-cam, when a rule is asked what they may see. */
    final @Nullable Viewer recipient;

    final ViewerState lens = new ViewerState();
    boolean pending = true;
    boolean urgent;
    boolean predicting;
    long revision;

    /** What the last flush found for it. */
    byte @Nullable [] changes;

    Viewer(Entity player) {
        this.player = player;
        disclosure = null;
        recipient = null;
    }

    Viewer(Disclosure disclosure) {
        player = disclosure.player();
        this.disclosure = disclosure;
        recipient = new Viewer(disclosure.to());
    }

    public boolean isPending() {
        return pending;
    }

    public void awaitFullState() {
        pending = true;
        changes = null;
    }

    /** Lifts the byte budget for the next flush, so that an answer does not overtake the state that it caused. */
    public void hurry() {
        urgent = true;
    }

    /** Whether the byte budget is holding anything back. */
    public boolean isBehind() {
        return !pending && !lens.arrears.isEmpty();
    }

    /** False for a spectator, and for a player who is leaving and gets a last diff after their entity has gone. */
    boolean playsIn(World world) {
        return world.exists(player);
    }

    /** From now on the byte budget holds back no change to the viewer's own entities, which would look mispredicted. */
    public void predicts() {
        predicting = true;
    }

    boolean isSpectator() {
        return player.id() == 0;
    }
}
