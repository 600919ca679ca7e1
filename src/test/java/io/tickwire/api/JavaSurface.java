package io.tickwire.api;

import static java.util.stream.Collectors.joining;

import io.tickwire.Internal;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** What a program outside can name in some sources, as javac sees it: public or protected, and not {@link Internal}. */
@SupportedAnnotationTypes("*")
final class JavaSurface extends AbstractProcessor {
    private static final Pattern OUR_TYPE = Pattern.compile("io\\.tickwire(\\.\\w+)+");
    private static final Pattern PACKAGE = Pattern.compile("\\b(java|io\\.tickwire|org\\.jspecify)(\\.[a-z]+)*\\.");

    final List<String> undocumented = new ArrayList<>();

    /** Signatures that name a type which is no part of the API. */
    final List<String> leaks = new ArrayList<>();

    private final Map<String, List<String>> types = new TreeMap<>();

    static JavaSurface of(Path sources) throws IOException {
        JavaSurface surface = new JavaSurface();
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (Stream<Path> tree = Files.walk(sources);
                StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            List<Path> all =
                    tree.filter(file -> file.toString().endsWith(".java")).toList();
            JavaCompiler.CompilationTask task = javac.getTask(
                    null, files, null, List.of("-proc:only"), null, files.getJavaFileObjectsFromPaths(all));
            task.setProcessors(List.of(surface));
            if (!task.call()) {
                throw new AssertionError(sources + " does not compile");
            }
        }
        return surface;
    }

    String listing() {
        return types.entrySet().stream()
                .map(type -> type.getValue().stream()
                        .map(line -> "  " + PACKAGE.matcher(line).replaceAll("") + "\n")
                        .collect(joining("", type.getKey() + "\n", "")))
                .collect(joining("\n"));
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latest();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        ElementFilter.typesIn(round.getRootElements()).stream()
                .filter(JavaSurface::isApi)
                .forEach(this::add);
        return false;
    }

    private void add(TypeElement type) {
        List<String> lines = new ArrayList<>(Signatures.ofType(type));
        requireComment(type, type.toString());
        List<String> members = new ArrayList<>();
        for (Element member : type.getEnclosedElements()) {
            if (!isApi(member) || isGivenByTheLanguage(member)) {
                continue;
            }
            if (member instanceof TypeElement nested) {
                add(nested);
            } else {
                members.add(Signatures.ofMember(member));
                requireComment(member, type + "." + member);
            }
        }
        lines.addAll(members.stream().sorted().toList());
        lines.stream().filter(this::leaksAType).forEach(line -> leaks.add(type + ": " + line));
        types.put(type.toString(), lines);
    }

    private void requireComment(Element element, String name) {
        boolean explainedElsewhere =
                element.getAnnotation(Override.class) != null || Signatures.isOfComponents(element);
        if (!explainedElsewhere && processingEnv.getElementUtils().getDocComment(element) == null) {
            undocumented.add(name);
        }
    }

    private boolean leaksAType(String signature) {
        return OUR_TYPE.matcher(signature.replaceAll("@[\\w.]+ ", ""))
                .results()
                .map(MatchResult::group)
                .map(processingEnv.getElementUtils()::getTypeElement)
                .anyMatch(type -> type != null && !isApi(type));
    }

    private static boolean isGivenByTheLanguage(Element member) {
        String name = member.toString();
        return member.getKind() == ElementKind.RECORD_COMPONENT
                || List.of("toString()", "hashCode()", "equals(java.lang.Object)")
                        .contains(name)
                || (member.getEnclosingElement().getKind() == ElementKind.ENUM
                        && List.of("values()", "valueOf(java.lang.String)").contains(name));
    }

    private static boolean isApi(Element element) {
        if (element.getAnnotation(Internal.class) != null) {
            return false;
        }
        Set<Modifier> modifiers = element.getModifiers();
        return element.getKind() == ElementKind.PACKAGE
                || ((modifiers.contains(Modifier.PUBLIC) || modifiers.contains(Modifier.PROTECTED))
                        && isApi(element.getEnclosingElement()));
    }
}
