package io.tickwire.room;

import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Packer;
import io.tickwire.schema.codec.Codec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Handles each command once, all or nothing, and answers it. A repeat gets the same answer again. */
final class Commands {
    private record Waiting(Member member, Outbox outbox, ClientMessage.Command command) {}

    private record Before(AppliedCommands.Saved ledger, long lastRepeat) {}

    private final Rules rules;
    private final World world;
    private final MessageValidator intake;
    private final Requests requests;
    private final OutputGate gate;
    private final Faults faults;
    private final List<Waiting> waiting = new ArrayList<>();
    private boolean applied;

    Commands(Rules rules, World world, MessageValidator intake, Requests requests, OutputGate gate, Faults faults) {
        this.rules = rules;
        this.world = world;
        this.intake = intake;
        this.requests = requests;
        this.gate = gate;
        this.faults = faults;
    }

    void add(Member member, Outbox outbox, ClientMessage.Command command) {
        waiting.add(new Waiting(member, outbox, command));
    }

    boolean areWaiting() {
        return !waiting.isEmpty();
    }

    /** Returns whether any was applied. With a refusal, it is the answer to each that would have been tried. */
    boolean handle(boolean running, long now, @Nullable Refusal refusal) {
        applied = false;
        for (Waiting next : waiting) {
            long sequence = next.command.sequence();
            byte[] answer = next.member.ledger.earlierAnswer(sequence);
            if (answer == null) {
                answer = answer(next, running, now, refusal);
                next.member.ledger.remember(sequence, answer);
            } else if (!next.member.mayRepeat(sequence)) {
                continue;
            }
            requests.answer(next.outbox, answer);
        }
        waiting.clear();
        return applied;
    }

    /** Call before {@link #handle}. What it returns undoes that, and leaves the same commands waiting again. */
    Runnable undoing() {
        List<Waiting> batch = List.copyOf(waiting);
        Requests.Mark mark = requests.mark(world);
        Map<Member, Before> members = new HashMap<>();
        for (Waiting next : batch) {
            members.computeIfAbsent(next.member, member -> new Before(member.ledger.save(), member.lastRepeat));
        }
        return () -> {
            requests.undo(world, mark);
            members.forEach((member, before) -> {
                member.ledger = new AppliedCommands(before.ledger);
                member.lastRepeat = before.lastRepeat;
            });
            waiting.addAll(batch);
        };
    }

    private byte[] answer(Waiting next, boolean running, long now, @Nullable Refusal refusal) {
        long sequence = next.command.sequence();
        try {
            if (next.member.isSpectator()) {
                throw new Refusal(Code.SPECTATOR, "A spectator cannot send commands");
            } else if (!world.exists(next.member.entity)) {
                throw new Refusal(Code.SEAT_LOST, "You are no longer in the game");
            } else if (!running) {
                throw new Refusal(Code.PAUSED, "The room is paused");
            } else if (refusal != null) {
                throw refusal;
            } else if (!next.member.commands.tryTake(1, now)) {
                throw new Refusal(Code.RATE_LIMITED, "More than " + rules.commandRate() + " commands a second");
            }
            return new ServerMessage.Reply(sequence, carryOut(next)).encode();
        } catch (RuntimeException | StackOverflowError failure) {
            return faults.refused(sequence, "command", failure);
        }
    }

    private byte[] carryOut(Waiting next) {
        Codec codec = rules.catalog().codec(next.command.typeId()).orElse(null);
        Rules.Command declared = codec == null ? null : rules.commands().get(codec.javaType());
        if (codec == null || declared == null) {
            throw new Refusal(Code.NO_SUCH_COMMAND, "There is no command with type id " + next.command.typeId());
        }
        Record command = MessageValidator.decode(codec, next.command.value());
        intake.validate(codec, command);
        // Only a replicated room declares commands.
        ViewFeed view = (ViewFeed) next.outbox.feed;
        intake.checkEntities(codec, command, next.member, view);
        byte[] result = requests.atomically(
                world,
                () -> declared.handler()
                        .answer(world, next.member.entity, command)
                        .map(value -> rules.catalog().codec(value.getClass()).encode(value))
                        .orElseGet(() -> new Packer().nil().toBytes()));
        world.markActive(next.member.entity);
        view.viewer.hurry();
        gate.commandApplied();
        applied = true;
        return result;
    }
}
