package io.tickwire.game;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.schema.Wire;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Earn;
import io.tickwire.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RoomTypeChecksTest {
    @Wire(id = 7)
    record Left() {}

    @Wire(id = 7)
    record Right() {}

    @Wire(name = "Coins")
    record Money() {}

    @SuppressWarnings("ArrayRecordComponent") // The fault under test.
    record Blob(int[] cells) {}

    record Strict(int speed) {
        Strict {
            if (speed == 0) {
                throw new IllegalArgumentException("speed is zero");
            }
        }
    }

    private static Arguments wrong(UnaryOperator<RoomType.Builder> mistake, String... words) {
        return Arguments.of(List.of(words), mistake);
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                wrong(game -> game.components(Left.class).events(Right.class), "$Left", "$Right", "type id 7"),
                wrong(game -> game.components(Money.class), "$Money", "$Coins", "name Coins"),
                wrong(game -> game.components(Blob.class), "Blob", "cells"),
                wrong(game -> game.input(Strict.class), "all fields zero"),
                wrong(game -> game.tickRate(0), "tickRate", "1 to 120"),
                wrong(game -> game.maxPlayers(0), "maxPlayers"),
                wrong(game -> game.effectBudget(0), "effectBudget"),
                wrong(game -> game.maxPlayers(2).queue(RatedQueue.of(3)), "match size"),
                wrong(game -> game.reconnectWindow(ofSeconds(-1)), "reconnectWindow"),
                wrong(game -> game.afk(Duration.ZERO, Duration.ZERO), "AFK"),
                wrong(game -> game.visibility(Visibility.owner(Left.class)), "Left", "components(...)"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aMistakeStopsStartUpAndIsNamed(List<String> words, UnaryOperator<RoomType.Builder> mistake) {
        assertThatThrownBy(() -> mistake.apply(Purse.game()).build())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("Room type purse: ")
                .hasMessageContainingAll(words.toArray(String[]::new));
    }

    @Test
    void namesAndHandlersAreUnique() {
        assertThatThrownBy(() -> Purse.game().command(Earn.class, (world, player, earn) -> {}))
                .hasMessageContaining("Earn has two handlers");
        assertThatThrownBy(
                        () -> TestServer.of(Purse.game().build(), Purse.game().build()))
                .hasMessage("Two room types are named purse");
        assertThatThrownBy(() -> RoomType.named("My Game")).hasMessageContaining("\"My Game\"");
    }
}
