package io.tickwire;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final String ROOT = "io.tickwire";
    private static final String INTERNAL = ROOT + ".Internal";

    /** A package may use those on earlier lines. Packages that share a line are unaware of one another. */
    private static final List<List<String>> LAYERS = List.of(
            List.of(""),
            List.of("math"),
            List.of("ecs"),
            List.of("schema"),
            List.of("protocol"), List.of("game"), List.of("simulation"), List.of("save"),
            List.of("replication"),
            List.of("netcode"),
            List.of("recording", "browser"),
            List.of("room"),
            List.of("cluster"),
            List.of("server"),
            List.of("client"),
            List.of("testkit"),
            List.of("rest"),
            List.of("transport", "storage", "admin", "lobby", "security", "actuate"),
            List.of("autoconfigure"),
            List.of("demo", "loadtest"),
            List.of("standalone"),
            List.of("cli"));

    private static final String TEST_CLASSES = ArchitectureTest.class
            .getProtectionDomain()
            .getCodeSource()
            .getLocation()
            .getPath();

    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(location -> !location.contains(TEST_CLASSES))
            .importPackages(ROOT);

    @Test
    void everyPackageBelongsToALayer() {
        assertThat(MAIN.stream().filter(type -> layerOf(type) < 0).map(JavaClass::getName))
                .isEmpty();
    }

    @Test
    void aPackageUsesOnlyTheLayersAboveIt() {
        assertThat(dependenciesOf(MAIN.stream())
                        .filter(ArchitectureTest::breaksLayering)
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void theRootPackageHoldsOnlyTheInternalAnnotation() {
        check(classes().that().resideInAPackage(ROOT).should().haveNameMatching(ROOT + "\\.(Internal|package-info)"));
    }

    @Test
    void packagesFormNoCycles() {
        check(slices().matching(ROOT + ".(**)").should().beFreeOfCycles());
    }

    @Test
    void theCoreKnowsNothingOfSpring() {
        assertThat(dependenciesOf(MAIN.stream().filter(type -> layerOf(type) <= layerOf("testkit")))
                        .filter(use ->
                                resideInAnyPackage("org.springframework..").test(targetOf(use)))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void mathAndEcsUseNoReflection() {
        check(noClasses()
                .that()
                .resideInAnyPackage(ROOT + ".math..", ROOT + ".ecs..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.lang.reflect..", "java.lang.invoke.."));
    }

    @Test
    void theClientUsesNothingOfRoomOrServer() {
        check(noClasses()
                .that()
                .resideInAPackage(ROOT + ".client..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ROOT + ".room..", ROOT + ".server.."));
    }

    @Test
    void demoAndCliUseThePublicApiAlone() {
        List<JavaClass> users = MAIN.stream()
                .filter(resideInAnyPackage(ROOT + ".demo..", ROOT + ".cli.."))
                .toList();
        Stream<String> types = dependenciesOf(users.stream())
                .filter(use -> isInternal(targetOf(use)) && layerOf(targetOf(use)) < layerOf("demo"))
                .map(Dependency::getDescription);
        Stream<String> members = users.stream()
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .filter(access -> access.getTarget().isAnnotatedWith(INTERNAL))
                .map(JavaAccess::getDescription);
        assertThat(Stream.concat(types, members)).isEmpty();
    }

    @Test
    void noStaticFieldIsMutable() {
        assertThat(MAIN.stream()
                        .flatMap(type -> type.getFields().stream())
                        .filter(field -> field.getModifiers().contains(JavaModifier.STATIC) && isMutable(field))
                        .map(JavaField::getFullName))
                .isEmpty();
    }

    @Test
    void classesAreNamedForTheirJob() {
        check(noClasses().should().haveNameMatching(".*(Manager|Helper|Impl)"));
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(MAIN.stream()
                        .filter(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
                        .map(JavaClass::getPackageName)
                        .distinct())
                .isEmpty();
    }

    private static void check(ArchRule rule) {
        rule.allowEmptyShould(true).check(MAIN);
    }

    private static Stream<Dependency> dependenciesOf(Stream<JavaClass> types) {
        return types.flatMap(type -> type.getDirectDependenciesFromSelf().stream());
    }

    private static JavaClass targetOf(Dependency use) {
        return use.getTargetClass().getBaseComponentType();
    }

    private static boolean breaksLayering(Dependency use) {
        JavaClass from = use.getOriginClass();
        JavaClass to = targetOf(use);
        return to.getName().startsWith(ROOT + ".") && !unitOf(from).equals(unitOf(to)) && layerOf(to) >= layerOf(from);
    }

    /** The top-level package of a class, except that each transport counts by itself. */
    private static String unitOf(JavaClass type) {
        return type.getPackageName().replaceFirst("^io\\.tickwire\\.?(transport\\.\\w+|\\w*).*", "$1");
    }

    private static int layerOf(JavaClass type) {
        return layerOf(unitOf(type).replaceFirst("\\..*", ""));
    }

    private static int layerOf(String topLevelPackage) {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            if (LAYERS.get(layer).contains(topLevelPackage)) {
                return layer;
            }
        }
        return -1;
    }

    private static boolean isInternal(JavaClass type) {
        return type.isAnnotatedWith(INTERNAL)
                || type.getPackage().isAnnotatedWith(INTERNAL)
                || type.getEnclosingClass().map(ArchitectureTest::isInternal).orElse(false);
    }

    /** Judges by the declared type: a {@code List} or a {@code Map}, or an array kept in its package, is a table. */
    private static boolean isMutable(JavaField field) {
        JavaClass type = field.getRawType();
        boolean collection = type.isAssignableTo(Collection.class) || type.isAssignableTo(Map.class);
        return !field.getModifiers().contains(JavaModifier.FINAL)
                || (type.isArray() && field.getModifiers().contains(JavaModifier.PUBLIC))
                || (collection && !type.isInterface() && type.getPackageName().startsWith("java."))
                || type.getName().matches("java\\.util\\.concurrent\\.atomic\\.\\w+(?<!FieldUpdater)")
                || (type.isAssignableTo(RandomGenerator.class)
                        && !type.getName().equals("java.security.SecureRandom"))
                || Stream.of(ConcurrentMap.class, ThreadLocal.class, StringBuilder.class)
                        .anyMatch(type::isAssignableTo);
    }
}
