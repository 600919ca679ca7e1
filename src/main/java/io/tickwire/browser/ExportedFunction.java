package io.tickwire.browser;

import io.tickwire.browser.InteropType.Named;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A method that a module exports as a function. */
record ExportedFunction(Class<?> owner, String name, List<Named> parameters, InteropType result) implements Export {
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

    static ExportedFunction of(Method method, String title) {
        List<Named> parameters = Stream.of(method.getParameters())
                .map(each -> new Named(
                        each.getName(), InteropType.of(each.getParameterizedType(), title + ", " + each.getName())))
                .toList();
        return new ExportedFunction(
                method.getDeclaringClass(),
                method.getName(),
                parameters,
                InteropType.of(method.getGenericReturnType(), title + ", result"));
    }
}
