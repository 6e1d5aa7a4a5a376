package dev.penstock.dag;

import dev.penstock.operator.OperatorContext;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** The part of an operator's context that a processor sees. */
record InstanceContext(OperatorContext operator) implements ProcessorContext {
    @Override
    public String vertexName() {
        return operator.stageName();
    }

    @Override
    public int index() {
        return operator.index();
    }

    @Override
    public int parallelism() {
        return operator.parallelism();
    }

    @Override
    public int localIndex() {
        return operator.localIndex();
    }

    @Override
    public int localParallelism() {
        return operator.localParallelism();
    }

    @Override
    public @Nullable Object parameter(String key) {
        return operator.parameter(key);
    }

    @Override
    public InstantSource clock() {
        return operator.clock();
    }
}
