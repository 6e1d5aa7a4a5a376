package dev.penstock;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use those of its own layer and of the layers before it. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("function", "codec", "jit"),
            List.of("io.watch"),
            List.of("job"),
            List.of("aggregate", "window", "state", "io"),
            List.of("plan"),
            List.of("planner"),
            List.of("dag"),
            List.of("pipeline"));

    private static final JavaClasses CORE = new ClassFileImporter()
            .importUrl(Penstock.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void importsRunOneWay() {
        List<String> allowed = new ArrayList<>(List.of("java..", "org.jspecify.."));
        for (List<String> layer : LAYERS) {
            String[] packages =
                    layer.stream().map(name -> "dev.penstock." + name + "..").toArray(String[]::new);
            allowed.addAll(List.of(packages));
            classes()
                    .that()
                    .resideInAnyPackage(packages)
                    .should()
                    .onlyDependOnClassesThat()
                    .resideInAnyPackage(allowed.toArray(String[]::new))
                    .allowEmptyShould(true)
                    .check(CORE);
        }
    }

    @Test
    void everyPackageIsInALayerOrTheEngine() {
        List<String> known = new ArrayList<>(List.of("dev.penstock", "dev.penstock.engine.."));
        LAYERS.forEach(layer -> layer.forEach(name -> known.add("dev.penstock." + name + "..")));
        classes().should().resideInAnyPackage(known.toArray(String[]::new)).check(CORE);
    }

    @Test
    void theEngineKnowsNoFrontEnd() {
        noClasses()
                .that()
                .resideInAPackage("dev.penstock.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.penstock", "dev.penstock.pipeline..", "dev.penstock.dag..")
                .check(CORE);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.penstock.(**)").should().beFreeOfCycles().check(CORE);
    }
}
