package io.tickwire.room;

import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.Limits;
import io.tickwire.replication.Viewer;
import io.tickwire.schema.codec.Codec;
import io.tickwire.simulation.Op;
import java.util.Collection;

/** Puts one input for each player on their entity in each tick, so that sending faster gains nothing. */
final class PlayerInputs {
    private final Journal journal;
    private final World world;
    private final Rules rules;
    private final MessageValidator intake;
    private final Faults faults;

    PlayerInputs(Journal journal, Rules rules, MessageValidator intake, Faults faults) {
        this.journal = journal;
        world = journal.world();
        this.rules = rules;
        this.intake = intake;
        this.faults = faults;
    }

    void receive(Member member, Outbox outbox, ClientMessage.Input input, boolean running) {
        if (input.tick() != 0) {
            outbox.viewer().ifPresent(Viewer::predicts);
        }
        // A lockstep input goes to every client and stays in every log, so leaving the stamp off must not buy more.
        if (input.value().length > Limits.STAMPED_INPUT_BYTES && (input.tick() != 0 || rules.lockstep())) {
            String kind = input.tick() != 0 ? "A stamped" : "A lockstep";
            refuse(
                    outbox,
                    new Refusal(Code.INVALID, kind + " input is longer than " + Limits.STAMPED_INPUT_BYTES + " bytes"));
        } else if (input.tick() == 0) {
            member.input = input;
        } else if (running && !outbox.inputs.offer(input.tick(), input, world.tick())) {
            refuse(outbox, new Refusal(Code.INVALID, "The input is for a tick too far ahead"));
        }
    }

    /** The latest of the inputs that name no tick. A connection that stamps its inputs has no use for them. */
    void applyUnstamped(Collection<Member> members) {
        for (Member member : members) {
            ClientMessage.Input input = member.input;
            member.input = null;
            if (input != null && member.outbox != null && !member.outbox.inputs.isInUse()) {
                apply(member, member.outbox, input);
            }
        }
    }

    /** Once in a tick, when all its mail has been read. */
    void applyStamped(Collection<Member> members) {
        for (Member member : members) {
            Outbox outbox = member.outbox;
            if (outbox == null || !outbox.inputs.isInUse()) {
                continue;
            }
            ClientMessage.Input input = outbox.inputs.take(world.tick());
            boolean onTime = input != null && apply(member, outbox, input) && input.tick() == world.tick();
            if (!onTime && !member.isSpectator()) {
                journal.guessed(member.entity);
            }
        }
    }

    /** Returns false if the input is refused. */
    private boolean apply(Member member, Outbox outbox, ClientMessage.Input input) {
        try {
            set(member, input.value());
            // The client's word, which is why the rewind that it buys is capped.
            outbox.lag = input.seen() == 0 ? 0 : Math.max(0, world.tick() - input.seen());
            return true;
        } catch (RuntimeException | StackOverflowError failure) {
            refuse(outbox, failure);
            return false;
        }
    }

    private void set(Member member, byte[] bytes) {
        if (member.isSpectator()) {
            throw new Refusal(Code.SPECTATOR, "A spectator cannot give input");
        } else if (!world.exists(member.entity)) {
            return;
        }
        Class<? extends Record> type = rules.neutralInput()
                .orElseThrow(() -> new Refusal(Code.INVALID, "This room takes no input"))
                .getClass();
        Codec codec = rules.catalog().codec(type);
        Record input = MessageValidator.decode(codec, bytes);
        if (!input.equals(world.find(member.entity, type).orElse(null))) {
            intake.validate(codec, input);
            journal.apply(new Op.Input(member.entity, input));
        }
    }

    private void refuse(Outbox outbox, Throwable failure) {
        outbox.notify(faults.refused(0, "input", failure));
    }
}
