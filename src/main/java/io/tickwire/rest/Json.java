package io.tickwire.rest;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes bodies. Reading is strict, and says what is wrong in the caller's terms and not in Java's. */
final class Json {
    private static final int MAX_DEPTH = 16;
    private static final int MAX_QUOTED = 64;

    /** The end of a parser's message, where it turns from the JSON to its own settings and source. */
    private static final String JARGON =
            "(?s)(: enable `| for `|: not allowed as per| \\((start marker|for \\w+ starting|not recognized as one|bound as)).*";

    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .withCoercionConfigDefaults(coercions -> Stream.of(
                            CoercionInputShape.Integer,
                            CoercionInputShape.Float,
                            CoercionInputShape.Boolean,
                            CoercionInputShape.String,
                            CoercionInputShape.EmptyString)
                    .forEach(shape -> coercions.setCoercion(shape, CoercionAction.Fail)))
            .changeDefaultNullHandling(nulls -> JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();

    private Json() {}

    /** A body that another node has written. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Written(byte[] bytes) {}

    /** By way of a string, so that half a surrogate pair in someone's text is replaced and not fatal. */
    static byte[] write(Record value) {
        return value instanceof Written written
                ? written.bytes
                : MAPPER.writeValueAsString(value).getBytes(StandardCharsets.UTF_8);
    }

    /** An empty body is an empty object. */
    static <T> T read(byte[] body, Class<T> type) {
        JsonNode tree = parse(body);
        if (!tree.isObject() && !tree.isMissingNode()) {
            throw new Refusal(Code.INVALID, "The body must be a JSON object");
        }
        try {
            return MAPPER.treeToValue(tree.isObject() ? tree : MAPPER.createObjectNode(), type);
        } catch (UnrecognizedPropertyException e) {
            List<String> known = e.getKnownPropertyIds().stream()
                    .map(String::valueOf)
                    .sorted()
                    .toList();
            throw new Refusal(
                    Code.INVALID,
                    "There is no field " + quoted(e.getPropertyName()) + "; there are "
                            + (known.isEmpty() ? "none" : known));
        } catch (MismatchedInputException e) {
            String field = e.getPath().stream()
                    .map(JacksonException.Reference::getPropertyName)
                    .collect(Collectors.joining("."));
            throw new Refusal(Code.INVALID, "The field " + quoted(field) + " must be " + kindOf(e.getTargetType()));
        }
    }

    /** A caller's text, short enough to put in an error. */
    static String quoted(String text) {
        return "\"" + (text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text) + "\"";
    }

    private static JsonNode parse(byte[] body) {
        try {
            return MAPPER.readTree(body);
        } catch (StreamConstraintsException e) {
            throw new Refusal(
                    Problem.MALFORMED, "The body nests deeper than " + MAX_DEPTH + " levels, or has an endless number");
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String cause = e.getOriginalMessage().replaceFirst(JARGON, "");
            throw new Refusal(
                    Problem.MALFORMED,
                    "The body is not valid JSON in UTF-8"
                            + (at == null || at.getLineNr() < 1
                                    ? ""
                                    : " at line " + at.getLineNr() + ", column " + at.getColumnNr())
                            + ": " + cause + hintFor(new String(body, StandardCharsets.UTF_8).strip()));
        }
    }

    /** For two slips that the parser's own message does not explain. */
    private static String hintFor(String body) {
        if (body.startsWith("'")) {
            return ". The shell has passed its single quotes on, as cmd.exe does; put the body in a file and send that";
        }
        return body.matches("(?s)\\w+=.*") ? ". It looks like a form; send a JSON object" : "";
    }

    private static String kindOf(@Nullable Class<?> type) {
        if (type == Boolean.class) {
            return "true or false";
        }
        return type != null && Map.class.isAssignableFrom(type) ? "an object" : "a string";
    }
}
