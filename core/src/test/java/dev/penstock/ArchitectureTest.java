package dev.penstock;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.table.Lookahead;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use those of its own layer and of the layers before it. ARCHITECTURE.md has the same list. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("function", "codec", "jit", "internal"),
            List.of("job", "storage"),
            List.of("aggregate", "window", "state", "io"),
            List.of("operator"),
            List.of("plan"),
            List.of("engine.table", "engine.store", "engine.memory", "engine.exchange"),
            List.of("engine.op"),
            List.of("planner"),
            List.of("engine.checkpoint", "engine.task", "engine.job", "engine.embedded", "engine.seeded"));

    private static final JavaClasses CORE = new ClassFileImporter()
            .importUrl(Penstock.class.getProtectionDomain().getCodeSource().getLocation());

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "dev.penstock." + name + "..").toArray(String[]::new);
    }

    @Test
    void importsRunOneWay() {
        List<String> allowed = new ArrayList<>(List.of("java..", "org.jspecify.."));
        for (List<String> layer : LAYERS) {
            allowed.addAll(List.of(packages(layer)));
            classes()
                    .that()
                    .resideInAnyPackage(packages(layer))
                    .should()
                    .onlyDependOnClassesThat()
                    .resideInAnyPackage(allowed.toArray(String[]::new))
                    .check(CORE);
        }
    }

    @Test
    void everyPackageIsInALayerOrAFrontEnd() {
        List<String> known = new ArrayList<>(List.of("dev.penstock", "dev.penstock.dag", "dev.penstock.pipeline"));
        LAYERS.forEach(layer -> known.addAll(List.of(packages(layer))));
        classes().should().resideInAnyPackage(known.toArray(String[]::new)).check(CORE);
    }

    @Test
    void frontEndsOnlyBuildPlans() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(List.of("dag", "pipeline")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(LAYERS.get(LAYERS.size() - 1)))
                .check(CORE);
    }

    /** {@code io} and {@code codec} each count as one with their subpackages, since they hold both contracts and factories. */
    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.penstock.(*)..")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(resideInAPackage("dev.penstock.engine.."), alwaysTrue())
                .check(CORE);
        slices().matching("dev.penstock.engine.(**)").should().beFreeOfCycles().check(CORE);
        slices().matching("dev.penstock.io.(*)").should().beFreeOfCycles().check(CORE);
    }

    @Test
    void onlyTheStoreSavesRows() {
        classes()
                .that()
                .haveSimpleName("TableSnapshots")
                .should()
                .onlyHaveDependentClassesThat(resideInAPackage("dev.penstock.engine.store")
                        .or(simpleName("WindowsByKey"))
                        .or(simpleName("TableSnapshots")))
                .check(CORE);
    }

    @Test
    void keyedStreamingOperatorsLeaveCheckpointsAndPrefetchingToTheirStores() {
        noClasses()
                .that(resideInAnyPackage(packages(List.of("engine.op.window", "engine.op.process")))
                        .and(nameMatching(".*(Operator|StateBy\\w+|StateIn\\w+Windows)"))
                        .or(nameMatching(".*\\.(Distinct|RollingAggregate|StreamJoin|IntervalJoin|AsOfJoin)Operator")))
                .should()
                .dependOnClassesThat(belongToAnyOf(
                        StateWriter.class, StateReader.class, Encoder.class, Decoder.class, Lookahead.class))
                .check(CORE);
    }
}
