package io.tickwire.loadtest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.loadtest.Report.Verdict;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Packer;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunTest {
    @Test
    void aHealthyRoomPassesAndIsLeftEmpty() {
        Bench bench = new Bench("--bots=3", "--duration=10s");
        Report report = bench.finish();
        Report.Step step = report.steps().get(0);

        assertThat(report.verdict()).as(report.summary()).isEqualTo(Verdict.PASSED);
        assertThat(step.gap().max()).isBetween(49.0, 52.0);
        assertThat(step.latency().p50()).isBetween(45.0, 60.0);
        assertThat(step.inputs()).isBetween(594L, 612L);
        assertThat(step.joins()).isEqualTo(3);
        assertThat(step.bytesOutPerSecond()).isPositive();
        assertThat(bench.room.world().query(Bench.Move.class).count()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"--rate=20, 100", "--seed=1, 1000"}) // After a stall, a stamping client leads by more for a while.
    void aStallOfAFifthOfTheTimeIsAFifthOfBothDistributions(String mode, double lead) {
        Bench bench = new Bench("--bots=1", "--duration=15s", mode);
        bench.pass(6000);
        bench.downHeld = true;
        bench.pass(3000);
        bench.downHeld = false;
        Report report = bench.finish();
        Report.Step step = report.steps().get(0);

        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(step.gap().p50()).isLessThan(52);
        assertThat(step.gap().p90()).isBetween(3000.0, 3100.0);
        // The worst tenth of the inputs are those that were due in the stall's first half.
        assertThat(step.latency().p90()).isBetween(1400.0, 1550 + lead);
        assertThat(step.latency().max()).isBetween(2950.0, 3050 + lead);
    }

    @Test
    void anInputThatArrivesLateIsNotReflectedByItsOwnTick() {
        Bench bench = new Bench("--bots=1", "--duration=5s");
        bench.pass(4000);
        bench.upHeld = true;
        bench.pass(800);
        bench.upHeld = false;
        Report.Step step = bench.finish().steps().get(0);

        assertThat(step.gap().max()).isLessThan(52);
        assertThat(step.latency().max()).isBetween(750.0, 900.0);
        assertThat(step.lateInputs()).isGreaterThan(10);
    }

    @Test
    void aServerThatFreezesForGoodIsChargedUntilTheEnd() {
        Bench bench = new Bench("--bots=2", "--duration=10s");
        bench.pass(5000);
        bench.downHeld = true;
        Report report = bench.finish();
        Report.Step step = report.steps().get(0);

        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(step.gap().p50()).isGreaterThan(7900);
        assertThat(step.latency().max()).isGreaterThan(7900);
        assertThat(step.unansweredInputs()).isBetween(310L, 335L);
    }

    @Test
    void aServerThatNeverAnswersEndsTheRunEarly() {
        Bench bench = new Bench("--duration=1h");
        bench.downHeld = true;

        assertThat(bench.finish().summary()).contains("10 of 10 bots got no seat");
    }

    @Test
    void aGeneratorThatFallsBehindBlamesItself() {
        Bench bench = new Bench("--bots=1", "--duration=5s");
        bench.pass(4000);
        bench.generatorHeld = true;
        bench.pass(500);
        bench.generatorHeld = false;
        Report report = bench.finish();

        assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(report.steps().get(0).latency().max()).isGreaterThan(450);
    }

    @Test
    void aRampStopsAtTheFirstStepThatFails() {
        Report report = new Bench("--ramp=2", "--bots=20", "--duration=1", "--warmup=500ms").finish();

        assertThat(report.steps()).extracting(Report.Step::bots).containsExactly(2, 4, 6);
        assertThat(report.capacity()).isEqualTo(4);
        assertThat(report.summary()).contains("The capacity is 4 bots", "room-full");
    }

    @Test
    void aDropIsResumedAndCounted() {
        Bench bench = new Bench("--bots=2", "--duration=3s");
        bench.pass(4000);
        bench.cut();
        Report.Step step = bench.finish().steps().get(0);

        assertThat(step.reconnects()).isEqualTo(2);
        assertThat(step.joins()).isEqualTo(2);
        assertThat(step.errors()).extracting(Report.Fault::code).containsExactly("disconnected");
        assertThat(step.unansweredInputs()).isZero();
    }

    @Test
    void aWrongChecksumIsRepairedAndFailsTheRun() {
        Bench bench = new Bench("--bots=1", "--duration=5s");
        bench.damage = body -> rewrite(
                body,
                message -> message instanceof ServerMessage.Checksum right
                        ? new ServerMessage.Checksum(right.revision(), right.checksum() + 1)
                        : message);
        Report report = bench.finish();

        assertThat(report.summary()).contains("checksum failures: 1");
        assertThat(report.steps().get(0).resyncs()).isOne();
        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void aLockstepRoomIsTimedAndItsFramesAreCheckedForOrder() {
        Bench bench = new Bench(true, "--bots=2", "--duration=2s");
        bench.damage = body -> rewrite(
                body,
                message -> message instanceof LockstepMessage.Confirmed confirmed
                                && confirmed.frame().get(0).equals(100L)
                        ? new LockstepMessage.Confirmed(List.of(101L, List.of(), List.of()))
                        : message);
        Report report = bench.finish();

        assertThat(report.steps().get(0).resyncs()).isEqualTo(2);
        assertThat(report.steps().get(0).latency().p50()).isBetween(15.0, 40.0);
        assertThat(ReportTables.text(report)).contains("Input to confirmation", "not checked", "desyncs go unnoticed");
    }

    @Test
    void anInterruptStillReportsAndLeaves() {
        Bench bench = new Bench("--bots=2", "--duration=1h");
        bench.pass(5000);
        bench.run.interrupt();
        Report report = bench.finish();

        assertThat(report.verdict()).isEqualTo(Verdict.INTERRUPTED);
        assertThat(report.steps().get(0).ticks()).isPositive();
        assertThat(bench.room.world().query(Bench.Move.class).count()).isZero();
    }

    @Test
    void randomInputsAreValidHeldAndSeeded() {
        List<Bench.Move> moves = movesOf("--seed=7");

        assertThat(moves).extracting(Bench.Move::dx).contains(-1, 0, 1);
        assertThat(moves.stream().distinct().count()).isBetween(13L, 66L);
        assertThat(movesOf("--seed=7")).isEqualTo(moves);
        assertThat(movesOf("--seed=8")).isNotEqualTo(moves);
    }

    @Test
    void givenInputsReachTheGame() {
        assertThat(
                        movesOf(
                                "--input={\"power\":600,\"lean\":2.5,\"stance\":\"HIGH\",\"aim\":{\"x\":1},\"words\":[\"go\"]}"))
                .contains(new Bench.Move(
                        0,
                        600,
                        2.5,
                        (byte) 0,
                        false,
                        Bench.Stance.HIGH,
                        Optional.of(new Bench.Aim(1, 0)),
                        List.of("go")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"dz":1}          | no field dz
            {"dx":2}          | Move.dx must be from -1.0 to 1.0
            {"small":300}     | Move.small
            {"stance":"MID"}  | one of [LOW, HIGH]
            {"aim":{"x":"a"}} | Move.aim.x: expected f32
            """)
    void anInputThatDoesNotFitStopsTheRunAndNamesTheField(String input, String complaint) {
        assertThatThrownBy(new Bench("--input=" + input)::finish).hasMessageContaining(complaint);
    }

    @Test
    void whatTheServerSaysStaysText() {
        Bench bench = new Bench("--bots=1", "--duration=2s");
        bench.damage = body -> rewrite(
                body,
                message -> message instanceof ServerMessage.Tick tick && tick.tick() == 9
                        ? new ServerMessage.Refused(0, "<img>", "<script>\u001b[2J")
                        : message);
        Report report = bench.finish();

        assertThat(bench.page(report)).contains("&lt;script&gt;", "&lt;img&gt;").doesNotContain("<script", "<img");
        assertThat(ReportTables.text(report)).contains("<script> [2J");
    }

    private static List<Bench.Move> movesOf(String option) {
        Bench bench = new Bench("--bots=1", "--duration=10s", option);
        assertThat(bench.finish().steps().get(0).errors()).isEmpty();
        return bench.moves;
    }

    private static byte[] rewrite(byte[] body, UnaryOperator<ServerMessage> change) {
        List<ServerMessage> messages = ServerMessage.decode(body);
        Packer out = new Packer().array(messages.size());
        messages.forEach(message -> out.raw(change.apply(message).encode()));
        return out.toBytes();
    }
}
