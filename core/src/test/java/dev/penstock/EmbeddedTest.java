package dev.penstock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;

/** The base of tests that run a pipeline on three threads, with batches and queues so small that tasks often pause. */
public abstract class EmbeddedTest {
    protected final Penstock engine =
            Penstock.embedded(new EngineConfig().setThreads(3).setBatchSize(4).setQueueSize(1));
    protected final Pipeline pipeline = Pipeline.create();

    @AfterEach
    final void closeEngine() {
        engine.close();
    }

    /** The items, in order, from one split. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    protected final <T> Stage<T> items(T... items) {
        return pipeline.readFrom(Sources.items(Arrays.asList(items)));
    }

    /** The numbers from 0, from several splits. */
    protected final Stage<Long> numbers(long count) {
        return pipeline.readFrom(Sources.generate(count, i -> i));
    }

    /** The list that a stage's items will go to. */
    protected final <T> List<T> listOf(Stage<T> stage, String name) {
        stage.writeTo(Sinks.list(name));
        return engine.getList(name);
    }

    /** What collecting a stage fails with. */
    protected final JobFailedException failureOf(Stage<?> stage) {
        Throwable failure = catchThrowable(() -> engine.collect(stage));
        assertThat(failure).isInstanceOf(JobFailedException.class);
        return (JobFailedException) failure;
    }

    protected static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }
}
