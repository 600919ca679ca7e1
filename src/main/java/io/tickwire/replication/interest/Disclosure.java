package io.tickwire.replication.interest;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Rules;
import io.tickwire.game.Team;
import io.tickwire.game.TypeCatalog;
import io.tickwire.game.Visibility;
import io.tickwire.schema.Replicated;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * How much of one player's view another is shown in a kill-cam. It only ever narrows that view.
 *
 * @param to the player who is shown it
 * @param player whose view it is
 * @param around that player, or the one of their eyes to look from
 * @param named what the game reveals although it is private
 */
@Internal
public record Disclosure(Entity to, Entity player, Entity around, Set<Class<? extends Record>> named) {
    /** Throws if a type is named that would reveal nothing, since the game must have meant another. */
    public void check(Rules rules) {
        Set<Class<? extends Record>> secrets = secrets(rules);
        for (Class<? extends Record> type : named) {
            if (!secrets.contains(type)) {
                throw new IllegalArgumentException("A kill-cam cannot reveal " + type.getSimpleName()
                        + ", which is public or never leaves the server. Here it can reveal "
                        + secrets.stream().map(Class::getSimpleName).collect(Collectors.toCollection(TreeSet::new)));
            }
        }
    }

    public boolean reveals(Class<? extends Record> type) {
        return named.contains(type);
    }

    /** The room's replicated types in their order, with the private ones that are not named going to nobody. */
    public List<TypeCatalog.Sent> types(Rules rules) {
        return rules.catalog().replicated().stream()
                .map(type -> type.to() == Replicated.To.EVERYONE
                                || reveals(type.codec().javaType())
                        ? type
                        : new TypeCatalog.Sent(type.codec(), Replicated.To.NOBODY))
                .toList();
    }

    private static Set<Class<? extends Record>> secrets(Rules rules) {
        Set<Class<? extends Record>> secrets = new HashSet<>();
        rules.logic().input().ifPresent(secrets::add);
        for (TypeCatalog.Sent type : rules.catalog().replicated()) {
            if (type.to() != Replicated.To.EVERYONE) {
                secrets.add(type.codec().javaType());
            }
        }
        for (Visibility rule : rules.visibility()) {
            secrets.add(rule instanceof Visibility.Radius ? Team.class : rule.component());
        }
        return secrets;
    }
}
