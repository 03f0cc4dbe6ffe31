package acceptance.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.assay.internal.files.Folders;
import dev.assay.internal.files.Globs;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.gate.GateRegistry;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.runfolder.RunFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses ASSAY = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/bundled/") && !location.contains("/test-classes/"))
            .importPackages("dev.assay");

    private static String[] gatePackages(Predicate<String> wanted) {
        return new GateRegistry()
                .all().stream()
                        .map(Gate::name)
                        .filter(wanted)
                        .map(name -> "dev.assay." + name + "..")
                        .toArray(String[]::new);
    }

    @Test
    void nothingButAGateItselfDependsOnIt() {
        for (Gate gate : new GateRegistry().all()) {
            String[] own = gatePackages(gate.name()::equals);
            noClasses()
                    .that()
                    .resideOutsideOfPackages(own)
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(own)
                    .check(ASSAY);
        }
    }

    @Test
    void onlyTheCommandLineKnowsOfKubernetes() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.assay.kubernetes..", "dev.assay.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.assay.kubernetes..")
                .check(ASSAY);
    }

    @Test
    void onlyTheRunnerGivesVerdicts() {
        noClasses()
                .that()
                .resideInAnyPackage(gatePackages(name -> true))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Verdict.class, Result.class, RunFolder.class)
                .check(ASSAY);
    }

    @Test
    void onlyTheLauncherStartsProcesses() throws ClassNotFoundException {
        // The history asks git for the commit outside any check, so it has no launcher.
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.assay.internal.process", "dev.assay.internal.platform")
                .and()
                .doNotBelongToAnyOf(Class.forName("dev.assay.internal.history.GitCommit"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class)
                .check(ASSAY);
    }

    @Test
    void noStaticIsMutableUnlessInstrumentedCodeNeedsIt() {
        fields().that()
                .areStatic()
                .and()
                .areDeclaredInClassesThat()
                .haveNameNotMatching(".*\\.Probes")
                .should()
                .beFinal()
                .check(ASSAY);
    }

    @Test
    void noPackageLiesInACycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(ASSAY);
    }

    @Test
    void noTwoInternalClassesShareAName() {
        assertThat(ASSAY.stream()
                        .filter(type -> type.isTopLevelClass() && !isApi(type))
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void aGateSeesOnlyItsContextAndTheSharedParts() {
        noClasses()
                .that()
                .resideInAnyPackage(gatePackages(name -> true))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Stream.of("run", "runfolder", "report", "merge", "history", "config")
                        .map(name -> "dev.assay.internal." + name)
                        .toArray(String[]::new))
                .check(ASSAY);
    }

    @Test
    void thePublicApiShowsOnlyItsOwnTypesAndTheJdks() {
        List<String> leaks = ASSAY.stream()
                // Its whole purpose is to hand over Jazzer's own type.
                .filter(type ->
                        isApi(type) && isVisible(type) && !type.getName().endsWith(".Fuzz$DataTarget"))
                .flatMap(type -> shownBy(type)
                        .map(JavaClass::getBaseComponentType)
                        .filter(shown ->
                                !shown.isPrimitive() && !shown.getPackageName().matches("javax?\\..*") && !isApi(shown))
                        .map(shown -> type.getName() + " shows " + shown.getName()))
                .toList();

        assertThat(leaks).isEmpty();
    }

    @Test
    void everyPackageIsNullMarkedAndNamedForWhatItDoes() throws IOException {
        for (Path root : Globs.matches(Project.CHECKOUT, "assay-*/src/main/java")) {
            assertThat(Folders.files(root).stream().map(Path::getParent).distinct())
                    .allSatisfy(folder -> {
                        assertThat(folder.resolve("package-info.java"))
                                .content()
                                .contains("@NullMarked");
                        assertThat(folder.getFileName().toString())
                                .doesNotMatch("utils?|common|helpers?|managers?|impl|target");
                    });
        }
    }

    private static Stream<JavaClass> shownBy(JavaClass type) {
        Stream<JavaClass> above = Stream.of(
                        type.getSuperclass().stream(), type.getInterfaces().stream(), type.getTypeParameters().stream())
                .flatMap(types -> types)
                .flatMap(each -> each.getAllInvolvedRawTypes().stream());
        return Stream.concat(
                above,
                type.getMembers().stream()
                        .filter(ArchitectureTest::isVisible)
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream()));
    }

    private static boolean isVisible(HasModifiers element) {
        Set<JavaModifier> modifiers = element.getModifiers();
        return !modifiers.contains(JavaModifier.SYNTHETIC)
                && (modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED));
    }

    private static boolean isApi(JavaClass type) {
        return type.getPackageName().startsWith("dev.assay")
                && !type.getPackageName().contains(".internal");
    }
}
