package dev.penstock.tset;

import static java.util.Objects.requireNonNull;

import dev.penstock.cluster.wire.JobCode;
import dev.penstock.job.JobConfig;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** What the functions of one set see in one run. */
record Scope(String name, JobConfig config, Map<String, List<?>> inputs) implements Serializable {
    /** Returns a task's own copy of a function, prepared. */
    <F extends TFunction> F prepare(F function, int index, int parallelism) throws Exception {
        F own = copyOf(function);
        own.prepare(new Context(this, index, parallelism));
        return own;
    }

    /** A deep copy of a function. */
    static <F extends Serializable> F copyOf(F function) {
        try {
            return JobCode.copyOf(
                    requireNonNull(function), Thread.currentThread().getContextClassLoader());
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalArgumentException(
                    "Each task needs its own copy of " + function.getClass().getName() + ", and none can be made: "
                            + e.getMessage() + " Here, a field can be transient and set in prepare.",
                    e);
        }
    }

    private record Context(Scope scope, int getIndex, int getParallelism) implements TSetContext {
        @Override
        public JobConfig getConfig() {
            return scope.config;
        }

        @Override
        @SuppressWarnings("unchecked") // The caller names the type of the items.
        public <T> List<T> getInput(String name) {
            List<?> input = scope.inputs.get(name);
            if (input == null) {
                throw new IllegalArgumentException(
                        "There is no input \"" + name + "\", only " + new TreeSet<>(scope.inputs.keySet())
                                + ". Call addInput on this set or one that it is made of.");
            }
            return (List<T>) input;
        }
    }
}
