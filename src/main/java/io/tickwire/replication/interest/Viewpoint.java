package io.tickwire.replication.interest;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.game.World;
import org.jspecify.annotations.Nullable;

/** Whose eyes a view is seen through, and what the rules let them see, as slots of the {@link InterestIndex}. */
@Internal
public final class Viewpoint {
    /** {@link Entity#WORLD} for a spectator. */
    public final Entity player;

    /** Null but for a kill-cam. */
    final @Nullable Disclosure disclosure;

    /** Stands for the player who is shown that kill-cam, when a rule is asked what they may see. */
    final @Nullable Viewpoint recipient;

    SlotSet visible = new SlotSet();
    SlotSet wasVisible = new SlotSet();
    long team = IndexedEntity.NO_TEAM;
    boolean changedTeam;

    public Viewpoint(Entity player) {
        this.player = player;
        disclosure = null;
        recipient = null;
    }

    public Viewpoint(Disclosure disclosure) {
        player = disclosure.player();
        this.disclosure = disclosure;
        recipient = new Viewpoint(disclosure.to());
    }

    public SlotSet visible() {
        return visible;
    }

    public boolean changedTeam() {
        return changedTeam;
    }

    /** Whether it sees the entity or, if this flush deleted that, saw it until then. */
    public boolean witnesses(IndexedEntity entity) {
        return (entity.deleted ? wasVisible : visible).get(entity.slot);
    }

    public Access accessTo(IndexedEntity entity) {
        if (entity.owner == player.id() && !isSpectator()) {
            return Access.OWNER;
        }
        return entity.team != IndexedEntity.NO_TEAM && entity.team == team ? Access.TEAM : Access.PUBLIC;
    }

    /** False for a spectator, and for a player who is leaving and gets a last diff after their entity has gone. */
    public boolean playsIn(World world) {
        return world.exists(player);
    }

    boolean isSpectator() {
        return player.id() == 0;
    }
}
