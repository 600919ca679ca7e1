package io.tickwire.browser;

import io.tickwire.browser.Shape.Named;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A method that a module exports as a function. */
record Rule(Class<?> owner, String name, List<Named> parameters, Shape result) implements Export {
    /** Names that Java allows and a JavaScript module does not. */
    static final Set<String> RESERVED = Set.of(
            "arguments",
            "await",
            "debugger",
            "delete",
            "eval",
            "export",
            "function",
            "in",
            "let",
            "typeof",
            "var",
            "with",
            "yield");

    static Rule of(Method method, String title) {
        List<Named> parameters = Stream.of(method.getParameters())
                .map(each ->
                        new Named(each.getName(), Shape.of(each.getParameterizedType(), title + ", " + each.getName())))
                .toList();
        return new Rule(
                method.getDeclaringClass(),
                method.getName(),
                parameters,
                Shape.of(method.getGenericReturnType(), title + ", result"));
    }
}
