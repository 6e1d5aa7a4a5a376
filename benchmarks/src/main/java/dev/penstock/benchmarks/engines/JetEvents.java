package dev.penstock.benchmarks.engines;

import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.EventTimePolicy;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.Watermark;
import com.hazelcast.jet.pipeline.BatchStage;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.Sources;
import com.hazelcast.jet.pipeline.StreamStage;
import dev.penstock.benchmarks.input.Generator;
import dev.penstock.benchmarks.input.Timed;
import org.jspecify.annotations.Nullable;

/**
 * Generated events for Jet, from a cooperative processor on each core. It makes its own watermarks, as often as the
 * job can use them, because Jet's {@code EventTimeMapper} reads the clock for every event.
 */
public final class JetEvents<T extends Timed> extends AbstractProcessor {
    private final long count;
    private final Generator<T> generator;
    private final @Nullable EventTimePolicy<? super T> time;
    private long index;
    private int stride;
    private long nextWatermarkMillis;

    private JetEvents(long count, Generator<T> generator, @Nullable EventTimePolicy<? super T> time) {
        this.count = count;
        this.generator = generator;
        this.time = time;
    }

    public static <T extends Timed> BatchStage<T> untimed(Pipeline pipeline, long count, Generator<T> generator) {
        return pipeline.readFrom(Sources.<T>batchFromProcessor(
                "events", ProcessorMetaSupplier.of(() -> new JetEvents<>(count, generator, null))));
    }

    public static <T extends Timed> StreamStage<T> timed(Pipeline pipeline, long count, Generator<T> generator) {
        return pipeline.readFrom(Sources.<T>streamFromProcessorWithWatermarks(
                        "events",
                        true,
                        time -> ProcessorMetaSupplier.of(() -> new JetEvents<>(count, generator, time))))
                .withNativeTimestamps(0);
    }

    @Override
    protected void init(Context context) {
        index = context.globalProcessorIndex();
        stride = context.totalParallelism();
    }

    @Override
    public boolean complete() {
        for (long end = Math.min(count, generator.available()); index < end; index += stride) {
            T event = generator.at(index);
            if (!(time == null ? tryEmit(event) : tryEmitTimed(event, time))) {
                return false;
            }
        }
        return index >= count;
    }

    private boolean tryEmitTimed(T event, EventTimePolicy<? super T> policy) {
        long millis = event.timeMillis();
        if (millis >= nextWatermarkMillis) {
            long stepMillis = policy.watermarkThrottlingFrameSize();
            long watermarkMillis = millis - millis % stepMillis;
            if (!tryEmit(new Watermark(watermarkMillis))) {
                return false;
            }
            nextWatermarkMillis = watermarkMillis + stepMillis;
        }
        return tryEmit(policy.wrapFn().apply(event, millis));
    }
}
