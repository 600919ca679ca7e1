package io.tickwire.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import io.tickwire.Internal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each rule must match some of the main classes, hold for them, and fail for code that breaks it. */
class ArchitectureTest {
    private static final String ROOT = "io.tickwire";
    private static final int MOST_FILES = 22;

    private static JavaClasses main;
    private static Counterexample code;

    @BeforeAll
    static void importClasses(@TempDir Path folder) {
        main = new ClassFileImporter()
                .importUrl(Internal.class.getProtectionDomain().getCodeSource().getLocation());
        code = new Counterexample(folder);
    }

    @AfterAll
    static void forgetClasses() throws IOException {
        main = null;
        code.close();
    }

    @Test
    void everyPackageBelongsToALayerAndEveryLayerExists() {
        check(
                classes().should(be(describe("in a layer", (JavaClass type) -> Layers.of(type) >= 0))),
                code.of("package io.tickwire.misc; class A {}"));
        assertThat(main.stream().map(Layers::topLevelPackageOf).distinct())
                .containsExactlyInAnyOrderElementsOf(
                        Layers.ORDER.stream().flatMap(List::stream).toList());
    }

    @Test
    void aPackageUsesOnlyTheLayersAboveIt() {
        ArchCondition<JavaClass> keepToTheLayers = new ArchCondition<>("use only the layers above them") {
            @Override
            public void check(JavaClass type, ConditionEvents events) {
                type.getDirectDependenciesFromSelf().stream()
                        .filter(use -> Layers.forbid(type, use.getTargetClass().getBaseComponentType()))
                        .forEach(use -> events.add(SimpleConditionEvent.violated(use, use.getDescription())));
            }
        };
        check(
                classes().should(keepToTheLayers),
                code.of("package io.tickwire.ecs; class A { io.tickwire.game.RoomType[] below; }"),
                code.of("package io.tickwire.lobby; class A { io.tickwire.storage.Database beside; }"),
                code.of(
                        "package io.tickwire.transport.netty; class A { io.tickwire.transport.quic.QuicTransport b; }"));
    }

    @Test
    void theRootPackageHoldsOnlyTheInternalAnnotation() {
        check(
                classes().that().resideInAPackage(ROOT).should().haveNameMatching(ROOT + "\\.(Internal|package-info)"),
                code.of("package io.tickwire; class A {}"));
    }

    @Test
    void packagesFormNoCycles() {
        check(
                slices().matching(ROOT + ".(**)").should().beFreeOfCycles(),
                code.of(
                        "package io.tickwire.room; public class A { io.tickwire.room.part.B b; }",
                        "package io.tickwire.room.part; public class B { io.tickwire.room.A a; }"));
    }

    @Test
    void theCoreKnowsNothingOfSpring() {
        check(
                noClasses()
                        .that(describe("are no lower than testkit", type -> Layers.of(type) <= Layers.of("testkit")))
                        .should()
                        .dependOnClassesThat()
                        .resideInAPackage("org.springframework.."),
                code.of("package io.tickwire.testkit; class A { org.springframework.core.Ordered[] spring; }"));
    }

    @Test
    void mathAndEcsUseNoReflection() {
        check(
                noClasses()
                        .that(areIn("math", "ecs"))
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage("java.lang.reflect..", "java.lang.invoke.."),
                code.of("package io.tickwire.math; class A { java.lang.reflect.Field field; }"),
                code.of("package io.tickwire.ecs; class A { java.lang.invoke.MethodHandle handle; }"));
    }

    @Test
    void theClientUsesNothingOfRoomOrServer() {
        check(
                noClasses().that(areIn("client")).should().dependOnClassesThat(areIn("room", "server")),
                code.of(
                        "package io.tickwire.client; class A { io.tickwire.server.B b; }",
                        "package io.tickwire.server; public class B {}"));
    }

    @Test
    void demoAndCliUseThePublicApiAlone() {
        DescribedPredicate<JavaClass> internalTypes = describe(
                "are internal",
                type -> isInternal(type.getBaseComponentType())
                        && Layers.of(type.getBaseComponentType()) < Layers.of("demo"));
        DescribedPredicate<JavaAccess<?>> internalMembers =
                describe("it is internal", access -> access.getTarget().isAnnotatedWith(Internal.class));
        check(
                noClasses()
                        .that(areIn("demo", "cli"))
                        .should()
                        .dependOnClassesThat(internalTypes)
                        .orShould()
                        .accessTargetWhere(internalMembers),
                code.of(
                        "package io.tickwire.demo; class A { io.tickwire.game.B.Nested b; }",
                        "package io.tickwire.game; @io.tickwire.Internal public class B { public class Nested {} }"),
                code.of(
                        "package io.tickwire.cli; class A { int c = io.tickwire.game.B.c(); }",
                        "package io.tickwire.game; public class B { @io.tickwire.Internal public static int c() { return 0; } }"));
    }

    @SuppressWarnings("unused")
    static final class MutableFields {
        static final Map<String, String> MAP = new HashMap<>();
        static final List<String> LIST = new ArrayList<>();
        static final Collection<String> FIXED_SIZE = Arrays.asList("a", "b");
        static final Set<TimeUnit> ENUMS = EnumSet.noneOf(TimeUnit.class);
        static final Map<String, List<String>> NESTED = Map.of("a", new ArrayList<>());
        static final AtomicLong COUNTER = new AtomicLong();
        static final Random RANDOM = new Random(1);
        static final ThreadLocal<String> LOCAL = new ThreadLocal<>();
        static int count;

        private MutableFields() {}
    }

    @Test
    void noStaticFieldIsMutable() {
        ArchRule rule = noFields().that().areStatic().should(be(describe("mutable", StaticState::isMutable)));

        check(rule, code.of("package io.tickwire.ecs; class A { public static final int[] TABLE = {}; }"));
        assertThat(rule.evaluate(new ClassFileImporter().importClasses(MutableFields.class))
                        .getFailureReport()
                        .getDetails())
                .hasSameSizeAs(MutableFields.class.getDeclaredFields());
    }

    @Test
    void classesAreNamedForTheirJob() {
        check(
                noClasses().should().haveNameMatching(".*(Manager|Helper|Impl)"),
                code.of("package io.tickwire.room; class RoomManager {}"));
    }

    @Test
    void noTwoClassesShareASimpleName() {
        check(
                classes()
                        .that()
                        .areTopLevelClasses()
                        .and()
                        .doNotHaveSimpleName("package-info")
                        .should(numberAtMost(1, "name", JavaClass::getSimpleName)),
                code.of("package io.tickwire.room; class A {}", "package io.tickwire.client; class A {}"));
    }

    @Test
    void aFolderHasAboutTwentyFilesAtMostBesidesThePublicApi() {
        DescribedPredicate<JavaClass> noApi =
                describe("are no API", type -> !type.getModifiers().contains(JavaModifier.PUBLIC) || isInternal(type));
        String crowded = IntStream.rangeClosed(0, MOST_FILES)
                .mapToObj(i -> "class A" + i + " {}")
                .collect(Collectors.joining());
        check(
                classes()
                        .that()
                        .areTopLevelClasses()
                        .and(noApi)
                        .should(numberAtMost(MOST_FILES, "package", JavaClass::getPackageName)),
                code.of("package io.tickwire.room; " + crowded));
    }

    @Test
    void everyPackageIsNullMarked() {
        check(
                classes()
                        .should(be(describe(
                                "in a null-marked package",
                                (JavaClass type) -> type.getPackage().isAnnotatedWith(NullMarked.class)))),
                code.of("package io.tickwire.room.unmarked; class A {}"));
    }

    /** ArchUnit itself fails a rule that matches no class. */
    private static void check(ArchRule rule, JavaClasses... counterexamples) {
        rule.check(main);
        assertThat(counterexamples)
                .isNotEmpty()
                .allMatch(broken -> rule.evaluate(broken).hasViolation(), "breaks the rule");
    }

    /** Fails for a package that is gone, which would otherwise hide behind the others. */
    private static DescribedPredicate<JavaClass> areIn(String... packages) {
        assertThat(packages).allMatch(name -> main.containPackage(ROOT + "." + name), "exists");
        return resideInAnyPackage(
                Stream.of(packages).map(name -> ROOT + "." + name + "..").toArray(String[]::new));
    }

    private static ArchCondition<JavaClass> numberAtMost(int most, String what, Function<JavaClass, String> key) {
        return new ArchCondition<>("be at most %d to a %s", most, what) {
            private Map<String, Long> counts = Map.of();

            @Override
            public void init(Collection<JavaClass> all) {
                counts = all.stream().collect(Collectors.groupingBy(key, Collectors.counting()));
            }

            @Override
            public void check(JavaClass type, ConditionEvents events) {
                long count = counts.get(key.apply(type));
                events.add(new SimpleConditionEvent(type, count <= most, type.getName() + " is one of " + count));
            }
        };
    }

    private static boolean isInternal(JavaClass type) {
        return type.isAnnotatedWith(Internal.class)
                || type.getPackage().isAnnotatedWith(Internal.class)
                || type.getEnclosingClass().map(ArchitectureTest::isInternal).orElse(false);
    }
}
