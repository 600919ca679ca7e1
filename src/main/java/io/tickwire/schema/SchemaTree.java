package io.tickwire.schema;

import io.tickwire.schema.WireType.Choice;
import io.tickwire.schema.WireType.Field;
import io.tickwire.schema.WireType.Maybe;
import io.tickwire.schema.WireType.Repeated;
import io.tickwire.schema.WireType.Scalar;
import io.tickwire.schema.WireType.Stepped;
import io.tickwire.schema.WireType.Struct;
import io.tickwire.schema.WireType.Whole;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A schema as nested maps and lists. */
final class SchemaTree {
    private SchemaTree() {}

    static Map<String, Object> write(Schema schema) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put(
                "components",
                schema.components().stream().map(SchemaTree::writeNamed).toList());
        schema.input().ifPresent(input -> tree.put("input", writeNamed(input)));
        tree.put(
                "commands",
                schema.commands().stream().map(SchemaTree::writeCommand).toList());
        tree.put("events", schema.events().stream().map(SchemaTree::writeNamed).toList());
        return tree;
    }

    static Schema read(Tree tree) {
        return new Schema(
                tree.get("components").list(SchemaTree::readNamed),
                tree.find("input").map(SchemaTree::readNamed),
                tree.get("commands").list(SchemaTree::readCommand),
                tree.get("events").list(SchemaTree::readNamed));
    }

    private static Map<String, Object> writeCommand(Schema.Command command) {
        Map<String, Object> tree = writeNamed(command.type());
        command.result().ifPresent(result -> tree.put("result", writeNamed(result)));
        return tree;
    }

    private static Schema.Command readCommand(Tree tree) {
        return new Schema.Command(readNamed(tree), tree.find("result").map(SchemaTree::readNamed));
    }

    static Map<String, Object> writeNamed(Schema.Type type) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("id", type.id());
        writeStruct(type.struct(), tree);
        return tree;
    }

    static Schema.Type readNamed(Tree tree) {
        return new Schema.Type((int) tree.get("id").integer(0, Schema.Type.MAX_ID), readStruct(tree));
    }

    private static void writeStruct(Struct struct, Map<String, Object> tree) {
        tree.put("name", struct.name());
        tree.put("fields", struct.fields().stream().map(SchemaTree::writeField).toList());
        if (!struct.was().isEmpty()) {
            tree.put("was", struct.was());
        }
    }

    private static Map<String, Object> writeField(Field field) {
        return field.was().isEmpty()
                ? Map.of("name", field.name(), "type", writeType(field.type()))
                : Map.of("name", field.name(), "type", writeType(field.type()), "was", field.was());
    }

    private static Field readField(Tree tree) {
        return new Field(tree.get("name").string(), readType(tree.get("type")), formerNames(tree), Optional.empty());
    }

    private static List<String> formerNames(Tree tree) {
        return tree.find("was").map(names -> names.list(Tree::string)).orElse(List.of());
    }

    private static Struct readStruct(Tree tree) {
        List<Field> fields = tree.get("fields").list(SchemaTree::readField);
        Struct struct = new Struct(tree.get("name").string(), fields, formerNames(tree));
        if (fields.stream().map(Field::name).distinct().count() < fields.size()) {
            throw new WireException("two fields have the same name").within(struct.name());
        }
        return struct;
    }

    private static Map<String, Object> writeType(WireType type) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("kind", type.kind());
        if (type instanceof Stepped stepped) {
            tree.put("scale", stepped.scale());
        } else if (type instanceof Choice choice) {
            tree.put("constants", choice.constants());
            if (!choice.was().isEmpty()) {
                tree.put("was", choice.was());
            }
        } else if (type instanceof Maybe maybe) {
            tree.put("value", writeType(maybe.value()));
        } else if (type instanceof Repeated repeated) {
            if (repeated.isMap()) {
                tree.put("key", writeType(repeated.typeAt(0)));
            }
            tree.put("value", writeType(repeated.typeAt(1)));
        } else if (type instanceof Struct struct) {
            writeStruct(struct, tree);
        }
        return tree;
    }

    private static WireType readType(Tree tree) {
        String kind = tree.get("kind").string();
        return switch (kind) {
            case "stepped" -> new Stepped(tree.get("scale").number());
            case "enum" ->
                new Choice(
                        tree.get("constants").list(Tree::string),
                        tree.find("was").map(names -> names.map(Tree::string)).orElse(Map.of()));
            case "optional" -> new Maybe(readType(tree.get("value")));
            case "list" -> new Repeated(List.of(readType(tree.get("value"))));
            case "map" -> new Repeated(List.of(readType(tree.get("key")), readType(tree.get("value"))));
            case "record" -> readStruct(tree);
            default ->
                Stream.<WireType>concat(Stream.of(Whole.values()), Stream.of(Scalar.values()))
                        .filter(type -> type.kind().equals(kind))
                        .findFirst()
                        .orElseThrow(() -> new WireException("the field type \"" + kind + "\" is not known"));
        };
    }
}
