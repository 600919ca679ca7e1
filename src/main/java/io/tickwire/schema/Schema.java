package io.tickwire.schema;

import io.tickwire.Internal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The types that a room's clients deal in. It is sent on joining, so clients need not share the server's classes. */
@Internal
public record Schema(List<Type> components, Optional<Type> input, List<Command> commands, List<Type> events) {
    /** A record with the id that stands for it in messages. */
    public record Type(int id, WireType.Struct struct) {
        public static final int MAX_ID = 0xffff;

        public String name() {
            return struct.name();
        }

        public Map<String, Object> toTree() {
            return SchemaTree.writeNamed(this);
        }

        public static Type fromTree(Tree tree) {
            return SchemaTree.readNamed(tree);
        }
    }

    public record Command(Type type, Optional<Type> result) {}

    /** The form in which it travels, and in which the admin API shows it. */
    public Map<String, Object> toTree() {
        return SchemaTree.write(this);
    }

    public static Schema fromTree(Tree tree) {
        return SchemaTree.read(tree);
    }
}
