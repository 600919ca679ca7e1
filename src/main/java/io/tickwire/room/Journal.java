package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.netcode.Frame;
import io.tickwire.netcode.FrameLog;
import io.tickwire.protocol.Code;
import io.tickwire.simulation.Op;
import io.tickwire.simulation.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The one way by which a room changes its world. In a lockstep room it notes all of it for the open frame. */
final class Journal {
    /** Only a pause lets a frame grow for longer than a tick. */
    static final int MAX_OPS_BEFORE_JOIN = 50_000;

    private final Simulation simulation;
    private final Rules rules;
    private final List<Op> ops = new ArrayList<>();
    private final List<Entity> guessed = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();

    Journal(Simulation simulation, Rules rules) {
        this.simulation = simulation;
        this.rules = rules;
    }

    World world() {
        return simulation.world();
    }

    void apply(Op op) {
        simulation.apply(op);
        if (rules.lockstep()) {
            ops.add(op);
        }
    }

    void checkRoomForJoin() {
        if (ops.size() >= MAX_OPS_BEFORE_JOIN) {
            throw new Refusal(Code.BUSY, "Too many have come and gone while the room is paused");
        }
    }

    /** Asks the game, and gives a player an entity. If it throws nothing is noted, and the caller restores the world. */
    Entity admit(Identity identity, boolean spectator) {
        Runnable ask = () -> rules.logic().hooks().admit().accept(world(), identity);
        if (!rules.lockstep()) {
            ask.run();
            return spectator ? Entity.WORLD : simulation.join(identity.name(), Optional.of(identity));
        }
        offTheRecord(ask);
        if (spectator) {
            return Entity.WORLD;
        }
        int linesBefore = lines.size();
        try {
            Entity player = simulation.join(identity.name(), Optional.empty());
            ops.add(new Op.Join(identity.name()));
            return player;
        } catch (RuntimeException | StackOverflowError failure) {
            forgetLinesFrom(linesBefore);
            throw failure;
        }
    }

    /** Runs game code that no client runs, and so undoes what it did to the world. Its requests to the room stand. */
    void offTheRecord(Runnable hook) {
        Snapshot before = world().snapshot();
        int linesBefore = lines.size();
        try {
            hook.run();
        } finally {
            world().restore(before);
            forgetLinesFrom(linesBefore);
        }
    }

    void guessed(Entity player) {
        if (rules.lockstep()) {
            guessed.add(player);
        }
    }

    void log(String line) {
        if (rules.lockstep() && lines.size() < FrameLog.LINES_PER_FRAME) {
            lines.add(line);
        }
    }

    /** Ends the open frame, and enters it in the log. */
    Frame endFrame(FrameLog log, int checksum) {
        Frame frame = new Frame(world().tick(), List.copyOf(ops), List.copyOf(guessed));
        log.put(frame.tick(), frame.ops(), Optional.of(checksum), lines);
        ops.clear();
        guessed.clear();
        lines.clear();
        return frame;
    }

    private void forgetLinesFrom(int first) {
        lines.subList(first, lines.size()).clear();
    }
}
