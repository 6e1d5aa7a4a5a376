package dev.penstock.tset;

import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The pipeline of one run, in which each set appears once however many others read it. */
final class Graph {
    final Pipeline pipeline = Pipeline.create();
    final JobConfig config;
    private final IdentityHashMap<Definition<?>, Added> added = new IdentityHashMap<>();

    private record Added(Stage<?> stage, Scope scope) {}

    Graph(JobConfig config) {
        this.config = config;
    }

    /** The stage that emits a set. */
    @SuppressWarnings("unchecked") // It was made by that set's recipe.
    <T> Stage<T> stage(Definition<T> set) {
        return (Stage<T>) add(set).stage;
    }

    private Added add(Definition<?> set) {
        Added known = added.get(set);
        if (known == null) {
            Map<String, List<?>> inputs = new HashMap<>();
            set.parents.forEach(parent -> inputs.putAll(add(parent).scope.inputs()));
            inputs.putAll(set.inputs);
            Scope scope = new Scope(set.name, config, inputs);
            known = new Added(set.recipe.addTo(this, scope), scope);
            added.put(set, known);
        }
        return known;
    }
}
