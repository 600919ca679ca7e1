package io.tickwire.room;

import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Codec;
import io.tickwire.schema.Packer;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;

/** Handles each command once, all or nothing, and answers it. A repeat gets the same answer again. */
final class Commands {
    private static final System.Logger LOG = System.getLogger(Commands.class.getName());

    private record Waiting(Member member, Outbox outbox, ClientMessage.Command command) {}

    private final RoomSetup setup;
    private final Rules rules;
    private final World world;
    private final Intake intake;
    private final Requests requests;
    private final Telemetry telemetry;
    private final List<Waiting> waiting = new ArrayList<>();

    Commands(RoomSetup setup, World world, Intake intake, Requests requests, Telemetry telemetry) {
        this.setup = setup;
        this.rules = setup.type().rules();
        this.world = world;
        this.intake = intake;
        this.requests = requests;
        this.telemetry = telemetry;
    }

    void add(Member member, Outbox outbox, ClientMessage.Command command) {
        waiting.add(new Waiting(member, outbox, command));
    }

    void handle(boolean running, long now) {
        for (Waiting next : waiting) {
            // A connection that has been replaced since sends its commands again, or has lost its session.
            if (next.member.outbox == next.outbox) {
                long sequence = next.command.sequence();
                byte[] answer = next.member.earlierAnswer(sequence);
                if (answer == null) {
                    answer = answer(next, running, now);
                    next.member.remember(sequence, answer);
                }
                requests.answer(next.member, answer);
            }
        }
        waiting.clear();
    }

    private byte[] answer(Waiting next, boolean running, long now) {
        long sequence = next.command.sequence();
        Refusal refusal;
        try {
            if (!world.exists(next.member.entity)) {
                throw new Refusal(Code.SPECTATOR, "A spectator cannot send commands");
            } else if (!running) {
                throw new Refusal(Code.PAUSED, "The room is paused");
            } else if (!next.member.commands.tryTake(1, now)) {
                throw new Refusal(Code.RATE_LIMITED, "More than " + rules.commandRate() + " commands a second");
            }
            return new ServerMessage.Reply(sequence, carryOut(next)).encode();
        } catch (Refusal refused) {
            refusal = refused;
        } catch (RuntimeException failure) {
            LOG.log(Level.ERROR, "A command handler threw in room " + setup.id() + "; it was undone", failure);
            telemetry.threw(setup.type().name(), failure);
            refusal = new Refusal(Code.INTERNAL_ERROR, "The command failed on the server");
        }
        telemetry.refused(refusal.code());
        return new ServerMessage.Refused(sequence, refusal.code(), refusal.getMessage()).encode();
    }

    private byte[] carryOut(Waiting next) {
        Codec codec = rules.catalog().codec(next.command.typeId()).orElse(null);
        Rules.Command declared = codec == null ? null : rules.commands().get(codec.javaType());
        if (codec == null || declared == null) {
            throw new Refusal(Code.NO_SUCH_COMMAND, "There is no command with type id " + next.command.typeId());
        }
        Record command = Intake.decode(codec, next.command.value());
        intake.validate(codec, command);
        intake.checkEntities(codec, command, next.member, next.outbox.viewer);
        byte[] result = requests.atomically(
                world,
                () -> declared.handler()
                        .answer(world, next.member.entity, command)
                        .map(value -> rules.catalog().codec(value.getClass()).encode(value))
                        .orElseGet(() -> new Packer().nil().toBytes()));
        world.markActive(next.member.entity);
        next.outbox.viewer.hurry();
        return result;
    }
}
