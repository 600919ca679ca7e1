package io.tickwire.room;

import io.tickwire.game.InputState;
import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.schema.Codec;
import java.util.Collection;

/** Puts each player's latest input on their entity, once a tick, so that sending faster gains nothing. */
final class Inputs {
    private final World world;
    private final Rules rules;
    private final Intake intake;
    private final Faults faults;

    Inputs(World world, Rules rules, Intake intake, Faults faults) {
        this.world = world;
        this.rules = rules;
        this.intake = intake;
        this.faults = faults;
    }

    void apply(Collection<Member> members) {
        for (Member member : members) {
            byte[] bytes = member.input;
            member.input = null;
            if (bytes == null || member.outbox == null) {
                continue;
            }
            try {
                apply(member, bytes);
            } catch (RuntimeException | StackOverflowError failure) {
                member.outbox.notify(faults.refused(0, "input", failure));
            }
        }
    }

    private void apply(Member member, byte[] bytes) {
        if (member.isSpectator()) {
            throw new Refusal(Code.SPECTATOR, "A spectator cannot give input");
        } else if (!world.exists(member.entity)) {
            return;
        }
        Class<? extends Record> type = rules.neutralInput()
                .orElseThrow(() -> new Refusal(Code.INVALID, "This room takes no input"))
                .getClass();
        Codec codec = rules.catalog().codec(type);
        Record input = Intake.decode(codec, bytes);
        if (!input.equals(world.find(member.entity, type).orElse(null))) {
            intake.validate(codec, input);
            world.set(member.entity, input);
            world.set(member.entity, new InputState(world.tick()));
        }
    }
}
