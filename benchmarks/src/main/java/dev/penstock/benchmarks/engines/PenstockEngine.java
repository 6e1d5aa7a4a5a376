package dev.penstock.benchmarks.engines;

import dev.penstock.Penstock;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.pipeline.Pipeline;

/** One embedded Penstock engine with its default settings, which starts on first use. */
public final class PenstockEngine {
    public static final Penstock ENGINE = Penstock.embedded();

    private PenstockEngine() {}

    public static void run(Pipeline pipeline) {
        ENGINE.newJob(pipeline).join();
    }

    /** A sink that adds results to the job's checksum. */
    public static <T> Sink<T> checksum(BiConsumerFn<Checksum, T> add) {
        return Sinks.<Checksum>builder("checksum", context -> Checksum.open())
                .nonBlocking()
                .build(add);
    }
}
