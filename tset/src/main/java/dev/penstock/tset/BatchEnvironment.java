package dev.penstock.tset;

import dev.penstock.io.Source;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;

/** The environment of sets that end. */
public final class BatchEnvironment extends TSetEnvironment {
    BatchEnvironment(WorkerEnvironment workers) {
        super(workers);
    }

    /** A set of what one of the sources of pipelines gives, in so many partitions or the most that it allows. */
    public <T> TSet<T> readFrom(Source<? extends T> source, int parallelism) {
        return source(
                source.name(),
                Math.min(parallelism, source.maxParallelism()),
                (graph, scope) -> graph.pipeline.readFrom(source));
    }

    @Override
    <T> Stage<T> read(Pipeline pipeline, SourceFunc<T> function, Scope scope) {
        return pipeline.readFrom(new FunctionSource.Bounded<>(function, scope));
    }
}
