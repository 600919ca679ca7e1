package io.tickwire.browser;

import io.tickwire.browser.Shape.Named;
import io.tickwire.game.Shared;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A method that a module exports. */
record Rule(Class<?> owner, String name, List<Named> parameters, Shape result) {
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

    /** The {@link Shared} methods of these classes, in order of name. */
    static List<Rule> allOf(List<Class<?>> owners) {
        Map<String, Rule> rules = new TreeMap<>();
        for (Class<?> owner : owners) {
            List<Method> methods = Stream.of(owner.getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(Shared.class))
                    .toList();
            if (methods.isEmpty()) {
                throw new IllegalArgumentException(owner.getName() + " has no @Shared method");
            }
            for (Method method : methods) {
                Rule rule = of(method);
                if (rules.put(rule.name, rule) != null) {
                    throw new IllegalArgumentException(
                            rule.title() + ": another @Shared method has this name, and JavaScript has no overloads");
                }
            }
        }
        return List.copyOf(rules.values());
    }

    String title() {
        return owner.getSimpleName() + "." + name;
    }

    private static Rule of(Method method) {
        Class<?> owner = method.getDeclaringClass();
        String title = owner.getSimpleName() + "." + method.getName();
        Shape.requireVisible(owner, title);
        if (!Modifier.isStatic(method.getModifiers()) || Modifier.isPrivate(method.getModifiers())) {
            throw new IllegalArgumentException(title + ": a @Shared method must be static and not private");
        }
        if (RESERVED.contains(method.getName())) {
            throw new IllegalArgumentException(title + ": JavaScript reserves this name");
        }
        List<Named> parameters = Stream.of(method.getParameters())
                .map(each ->
                        new Named(each.getName(), Shape.of(each.getParameterizedType(), title + ", " + each.getName())))
                .toList();
        return new Rule(
                owner, method.getName(), parameters, Shape.of(method.getGenericReturnType(), title + ", result"));
    }
}
