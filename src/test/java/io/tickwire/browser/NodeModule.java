package io.tickwire.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tickwire.ecs.Entity;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A class's shared rules, compiled and run in Node. */
public record NodeModule(Class<?> rules, Path directory) {
    public record Call(String name, List<Object> arguments) {
        public static Call of(String name, Object... arguments) {
            return new Call(name, List.of(arguments));
        }
    }

    public static NodeModule compile(Class<?> rules, Path directory, Class<?>... more) throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of(directory + "/rules.js", directory + "/work", rules.getName()));
        Stream.of(more).forEach(each -> arguments.add(each.getName()));
        SharedRules.main(arguments.toArray(String[]::new));
        Files.writeString(directory.resolve("package.json"), "{\"type\": \"module\"}");
        return new NodeModule(rules, directory);
    }

    /** Makes each call on the JVM and in Node, and describes those that differ in any bit, or in whether they throw. */
    public List<String> differences(List<Call> calls) throws Exception {
        StringBuilder script = new StringBuilder("""
                import { inspect, isDeepStrictEqual } from "node:util";
                function check(name, given, expected) {
                  let actual;
                  try { actual = rules[name](...given); } catch { actual = undefined; }
                  if (!isDeepStrictEqual(actual, expected))
                    console.log(name, inspect({ given, expected, actual }, { breakLength: Infinity, compact: true }));
                }
                """);
        for (Call call : calls) {
            script.append("check('" + call.name + "', " + literal(call.arguments) + ", " + onJvm(call) + ");\n");
        }
        return run(script.toString());
    }

    /** Returns the lines printed by a script, in which the module is {@code rules}. */
    public List<String> run(String script) throws Exception {
        Path file = Files.writeString(directory.resolve("run.js"), "import * as rules from './rules.js';\n" + script);
        Process node;
        try {
            node = new ProcessBuilder("node", file.toString())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            assumeTrue("true".equals(System.getenv("CI")), "Node.js is not on the PATH");
            throw e;
        }
        String output = new String(node.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(node.waitFor()).as(output).isZero();
        return output.lines().toList();
    }

    private String onJvm(Call call) throws ReflectiveOperationException {
        Method method = Stream.of(rules.getDeclaredMethods())
                .filter(each -> each.getName().equals(call.name))
                .findFirst()
                .orElseThrow();
        method.setAccessible(true);
        try {
            return literal(method.invoke(null, call.arguments.toArray()));
        } catch (InvocationTargetException thrown) {
            return "undefined";
        }
    }

    private static String literal(Object value) throws ReflectiveOperationException {
        List<String> parts = new ArrayList<>();
        if (value instanceof Long) {
            return value + "n";
        } else if (value instanceof Float number) {
            return Double.toString(number.doubleValue());
        } else if (value instanceof Character character) {
            return Integer.toString(character);
        } else if (value instanceof Entity entity) {
            return Long.toString(entity.id());
        } else if (value instanceof String || value instanceof Enum) {
            return value.toString()
                    .chars()
                    .mapToObj(each -> "\\u%04x".formatted(each))
                    .collect(Collectors.joining("", "'", "'"));
        } else if (value instanceof Optional<?> optional) {
            return optional.isPresent() ? literal(optional.get()) : "null";
        } else if (value instanceof List<?> items) {
            for (Object item : items) {
                parts.add(literal(item));
            }
            return "Object.freeze(" + parts + ")";
        } else if (value instanceof Map<?, ?> map) {
            return "new Map("
                    + literal(map.entrySet().stream()
                            .map(each -> List.of(each.getKey(), each.getValue()))
                            .toList()) + ")";
        } else if (value instanceof Record) {
            for (RecordComponent field : value.getClass().getRecordComponents()) {
                Method accessor = field.getAccessor();
                accessor.setAccessible(true);
                parts.add(field.getName() + ": " + literal(accessor.invoke(value)));
            }
            return "Object.freeze({" + String.join(", ", parts) + "})";
        }
        return value.toString();
    }
}
