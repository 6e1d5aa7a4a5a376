package dev.penstock.tset;

import dev.penstock.function.Fn;
import dev.penstock.io.Sink;
import dev.penstock.pipeline.Stage;
import dev.penstock.plan.Node;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** How to compute a set. It becomes stages anew for each run, so an action runs nothing but what it needs. */
final class Definition<T> {
    final TSetEnvironment environment;
    final int parallelism;
    final Map<String, List<?>> inputs = new HashMap<>();
    String name;
    boolean hasEventTime;
    List<Definition<?>> parents;
    Recipe<T> recipe;

    /** Adds a set's stages to a graph, and gives the scope's name to the one that calls the user's function. */
    interface Recipe<T> {
        Stage<T> addTo(Graph graph, Scope scope);
    }

    Definition(
            TSetEnvironment environment, String name, int parallelism, List<Definition<?>> parents, Recipe<T> recipe) {
        this.environment = environment;
        this.name = name;
        this.parallelism = Node.checkParallelism(parallelism);
        this.parents = parents;
        this.recipe = recipe;
        for (Definition<?> parent : parents) {
            if (parent.environment != environment) {
                throw new IllegalArgumentException("The sets of a " + name + " must come from one environment."
                        + " Call initBatch or initStreaming once, and keep the result.");
            }
            hasEventTime |= parent.hasEventTime;
        }
    }

    /** A set with the same partitions, each made from its own. */
    <R> Definition<R> then(String kind, BiFunction<Stage<T>, Scope, Stage<R>> step) {
        return new Definition<>(
                environment, kind, parallelism, List.of(this), (graph, scope) -> step.apply(graph.stage(this), scope));
    }

    /** A set that one stage with so many tasks makes of this one. */
    <R> Definition<R> exchange(String kind, int tasks, Function<Stage<T>, Stage<R>> step) {
        return new Definition<>(
                environment,
                kind,
                tasks,
                List.of(this),
                (graph, scope) ->
                        step.apply(graph.stage(this)).setName(scope.name()).setParallelism(tasks));
    }

    /**
     * A set made by a function of the user's: with {@code shared} if all tasks can call one instance, and otherwise by
     * the mapper that {@code bind} makes of each task's copy.
     */
    <F extends Serializable, R> Definition<R> mapped(
            String kind, F function, Function<Stage<T>, Stage<R>> shared, Fn<F, Fn<T, ?>> bind) {
        return function instanceof TFunction
                ? prepared(kind, function, bind)
                : then(kind, (stage, scope) -> shared.apply(stage).setName(scope.name()));
    }

    /** As {@link #mapped}, where the mapper of a copy gives any number of items. */
    <F extends Serializable, R> Definition<R> flatMapped(
            String kind, F function, Function<Stage<T>, Stage<R>> shared, Fn<F, Fn<T, ?>> bind) {
        Definition<R> set = mapped(kind, function, shared, bind);
        if (function instanceof TFunction) {
            Recipe<R> lists = set.recipe;
            set.recipe = (graph, scope) -> lists.addTo(graph, scope).flatMap(Definition::elements);
        }
        return set;
    }

    @SuppressWarnings("unchecked")
    private static <R> Iterable<R> elements(Object iterable) {
        return (Iterable<R>) iterable;
    }

    private <F extends Serializable, R> Definition<R> prepared(String kind, F function, Fn<F, Fn<T, ?>> bind) {
        F template = Scope.copyOf(function);
        return then(
                kind,
                (stage, scope) ->
                        stage.customTransform(scope.name(), () -> new PreparedMapper<>(template, bind, scope)));
    }

    /** The end of a branch, with a writer for each partition. */
    Definition<T> into(String kind, Function<Scope, Sink<? super T>> sink) {
        return then(kind, (stage, scope) -> {
            stage.writeTo(sink.apply(scope)).setName(scope.name()).setParallelism(parallelism);
            return stage;
        });
    }

    /** Forgets what the set was made of, so that a loop does not keep its earlier rounds. */
    void replaceWith(Recipe<T> newRecipe) {
        parents = List.of();
        inputs.clear();
        recipe = newRecipe;
    }
}
