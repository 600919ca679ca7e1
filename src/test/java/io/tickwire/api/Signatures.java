package io.tickwire.api;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Declarations as lines that hold all that a caller depends on, and nothing else, such as a parameter's name. */
final class Signatures {
    private static final Set<Modifier> FELT_BY_CALLERS =
            Set.of(Modifier.PROTECTED, Modifier.STATIC, Modifier.ABSTRACT, Modifier.FINAL, Modifier.SEALED);

    private Signatures() {}

    static List<String> ofType(TypeElement type) {
        List<String> lines = new ArrayList<>();
        boolean implied =
                type.getKind() != ElementKind.CLASS && !type.getModifiers().contains(Modifier.SEALED);
        lines.add((implied
                        ? ""
                        : modifiers(type).replace("abstract sealed", "sealed").replace("static ", ""))
                + type.getKind().name().toLowerCase(Locale.ROOT).replace("_type", "")
                + variables(type).stripTrailing());
        Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                .filter(parent -> parent.getKind() != TypeKind.NONE)
                .map(Object::toString)
                .filter(parent -> !parent.matches("java\\.lang\\.(Object|Record|Enum<.*|annotation\\.Annotation)"))
                .forEach(parent -> lines.add("is " + parent));
        return lines;
    }

    static String ofMember(Element member) {
        if (member instanceof ExecutableElement method) {
            return ofMethod(method);
        }
        Object value = ((VariableElement) member).getConstantValue();
        return member.getKind() == ElementKind.ENUM_CONSTANT
                ? member.toString()
                : member + ": " + modifiers(member) + member.asType() + (value == null ? "" : " = " + value);
    }

    /** Whether it is a record's accessor or canonical constructor. */
    static boolean isOfComponents(Element member) {
        return member instanceof ExecutableElement method
                && method.getEnclosingElement() instanceof TypeElement type
                && type.getKind() == ElementKind.RECORD
                && (method.getKind() == ElementKind.CONSTRUCTOR
                        ? names(method.getParameters()).equals(names(type.getRecordComponents()))
                        : method.getParameters().isEmpty()
                                && names(type.getRecordComponents())
                                        .contains(method.getSimpleName().toString()));
    }

    private static String ofMethod(ExecutableElement method) {
        String parameters = method.getParameters().stream()
                .map(parameter -> parameter.asType().toString())
                .collect(joining(", ", "(", ")"))
                .replace("[])", method.isVarArgs() ? "...)" : "[])");
        String thrown =
                method.getThrownTypes().stream().map(type -> " throws " + type).collect(joining());
        if (method.getKind() == ElementKind.CONSTRUCTOR) {
            return "new" + parameters + thrown;
        }
        return method.getSimpleName() + parameters + ": " + modifiers(method) + variables(method)
                + method.getReturnType() + thrown
                + (method.getDefaultValue() == null ? "" : " default " + method.getDefaultValue());
    }

    private static List<String> names(List<? extends Element> elements) {
        return elements.stream().map(each -> each.getSimpleName().toString()).toList();
    }

    private static String modifiers(Element element) {
        return element.getModifiers().stream()
                .filter(FELT_BY_CALLERS::contains)
                .map(modifier -> modifier + " ")
                .collect(joining());
    }

    private static String variables(Parameterizable element) {
        return element.getTypeParameters().isEmpty()
                ? ""
                : element.getTypeParameters().stream()
                        .map(variable -> (variable + " extends " + variable.getBounds())
                                .replace(" extends java.lang.Object", ""))
                        .collect(joining(", ", "<", "> "));
    }
}
