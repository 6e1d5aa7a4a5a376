package dev.penstock.tset;

import dev.penstock.io.StreamSource;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.pipeline.StreamSourceStage;

/** The environment of endless sets. */
public final class StreamingEnvironment extends TSetEnvironment {
    StreamingEnvironment(WorkerEnvironment workers) {
        super(workers);
    }

    /** A set of what one of the sources of pipelines gives, in so many partitions or the most that it allows. */
    public <T> TSet<T> readFrom(StreamSource<? extends T> source, int parallelism) {
        return source(
                source.name(),
                Math.min(parallelism, source.maxParallelism()),
                (graph, scope) -> read(graph.pipeline, source));
    }

    @Override
    <T> Stage<T> read(Pipeline pipeline, SourceFunc<T> function, Scope scope) {
        return read(pipeline, new FunctionSource.Endless<>(function, scope));
    }

    private <T> Stage<T> read(Pipeline pipeline, StreamSource<? extends T> source) {
        StreamSourceStage<T> stream = pipeline.readFrom(source);
        return needsIngestionTime ? stream.withIngestionTimestamps() : stream.withoutTimestamps();
    }
}
