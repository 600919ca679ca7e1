package io.tickwire.demo.duel;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.demo.duel.Duel.Fall;
import io.tickwire.demo.duel.Duel.Steer;
import io.tickwire.demo.duel.Duel.Wrestler;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.netcode.LockstepSimulation;
import io.tickwire.simulation.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DuelTest {
    private final Rules rules = Duel.duel().build().rules();
    private final LockstepSimulation game =
            new LockstepSimulation(rules.logic(), rules.catalog().shapes(), Map.of(), 1, Entity.WORLD);
    private final List<Record> events = new ArrayList<>();

    private void play(int ticks) {
        for (int i = 0; i < ticks; i++) {
            game.step(List.of(new Op.Start(), new Op.Run())).events().forEach(emitted -> events.add(emitted.event()));
        }
    }

    private Entity join(String name) {
        game.step(List.of(new Op.Join(name)));
        return game.world().players().get(game.world().players().size() - 1);
    }

    private List<Wrestler> wrestlers() {
        World world = game.world();
        return world.query(Wrestler.class).entities().stream()
                .map(entity -> world.get(entity, Wrestler.class))
                .toList();
    }

    @Test
    void theBotPushesOutAPlayerWhoStandsStill() {
        game.step(List.of(new Op.Create()));
        join("Ada");
        play(900);

        assertThat(events).contains(new Duel.Clash(), new Fall(0));
        assertThat(wrestlers().get(1).wins()).isPositive();
    }

    @Test
    void whoeverWalksOutLosesTheRoundAndAFifthLossEndsTheMatch() {
        game.step(List.of(new Op.Create()));
        Entity ada = join("Ada");
        join("Ben");
        game.step(List.of(new Op.Input(ada, new Steer(-1, 0, false))));
        List<Integer> wins = new ArrayList<>(List.of(0));
        for (int second = 0; second < 22; second++) {
            play(60);
            wins.add(wrestlers().get(1).wins());
        }

        assertThat(wins).containsSubsequence(0, 1, 2, 3, 4, Duel.WINS_FOR_THE_MATCH, 0);
        assertThat(events).containsOnly(new Fall(0));
    }

    @Test
    void theBotTakesOverFromAPlayerWhoLeaves() {
        game.step(List.of(new Op.Create()));
        Entity ada = join("Ada");
        Entity ben = join("Ben");
        game.step(List.of(new Op.Leave(ada, new Reason(Reason.LEFT, ""))));
        play(300);

        assertThat(wrestlers()).extracting(Wrestler::player).containsExactly(Optional.empty(), Optional.of(ben));
        assertThat(events).contains(new Duel.Clash());
    }
}
