package io.tickwire.schema.evolution;

import io.tickwire.Internal;
import io.tickwire.schema.Schema;
import io.tickwire.schema.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a save says of the types in it.
 *
 * @param additions those that its world has had, so that none is made twice
 */
@Internal
public record SavedSchema(List<Schema.Type> types, Optional<Input> input, List<Addition> additions) {
    /** @param listed whether it is among the game's components too, and so may be more than a held input */
    public record Input(String name, boolean listed) {}

    /** @param beside empty text for a singleton */
    record Addition(String component, String beside) {}

    /** In version 1 of a checkpoint, it is the list of types alone. */
    public static boolean isVersion1(Tree tree) {
        return tree.value() instanceof List;
    }

    public static SavedSchema fromTree(Tree tree) {
        if (isVersion1(tree)) {
            return new SavedSchema(tree.list(Schema.Type::fromTree), Optional.empty(), List.of());
        }
        return new SavedSchema(
                tree.get("types").list(Schema.Type::fromTree),
                tree.find("input")
                        .map(input -> new Input(
                                input.get("name").string(),
                                input.get("listed").value().equals(true))),
                tree.get("added")
                        .list(added -> new Addition(
                                added.get("component").string(),
                                added.get("beside").string())));
    }

    Object toTree() {
        return Map.of(
                "types", types.stream().map(Schema.Type::toTree).toList(),
                "input", input.map(held -> Map.of("name", held.name, "listed", held.listed)),
                "added",
                        additions.stream()
                                .map(added -> Map.of("component", added.component, "beside", added.beside))
                                .toList());
    }
}
