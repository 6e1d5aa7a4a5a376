package dev.penstock.benchmarks.engines;

import dev.penstock.benchmarks.input.Generator;
import dev.penstock.benchmarks.input.Timed;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Generated events for Flink. Flink's own generator gives each subtask one stretch of the indexes, which would hold
 * event time back, and emits one event a call. This keeps its coordinator and replaces its readers with ones that
 * interleave, emit in batches and make their own watermarks. They save no position.
 */
public final class FlinkEvents<T extends Timed> extends DataGeneratorSource<T> {
    private static final int BATCH_SIZE = 1024;
    private static final long WATERMARK_STEP_MILLIS = 100;

    private enum Kind {
        UNTIMED,
        TIMED,
        UNTIMED_THEN_SILENT
    }

    private final long count;
    private final Generator<T> generator;
    private final Kind kind;

    private FlinkEvents(long count, Generator<T> generator, Kind kind) {
        super(generator::at, count, TypeExtractor.getForObject(generator.at(0)));
        this.count = count;
        this.generator = generator;
        this.kind = kind;
    }

    public static <T extends Timed> DataStream<T> untimed(
            StreamExecutionEnvironment environment, long count, Generator<T> generator) {
        return new FlinkEvents<>(count, generator, Kind.UNTIMED).addTo(environment);
    }

    public static <T extends Timed> DataStream<T> timed(
            StreamExecutionEnvironment environment, long count, Generator<T> generator) {
        return new FlinkEvents<>(count, generator, Kind.TIMED).addTo(environment);
    }

    /** Events without timestamps, after which the stream stays open. */
    public static <T extends Timed> DataStream<T> thenSilent(
            StreamExecutionEnvironment environment, long count, Generator<T> generator) {
        return new FlinkEvents<>(count, generator, Kind.UNTIMED_THEN_SILENT).addTo(environment);
    }

    private DataStream<T> addTo(StreamExecutionEnvironment environment) {
        return environment
                .fromSource(this, WatermarkStrategy.noWatermarks(), "events")
                .setParallelism(Loops.THREADS);
    }

    @Override
    public SourceReader<T, NumberSequenceSplit> createReader(SourceReaderContext context) {
        return new InterleavedReader(context.getIndexOfSubtask());
    }

    private final class InterleavedReader implements SourceReader<T, NumberSequenceSplit> {
        private long index;
        private long nextWatermarkMillis;

        InterleavedReader(long firstIndex) {
            index = firstIndex;
        }

        @Override
        public InputStatus pollNext(ReaderOutput<T> output) {
            long end = Math.min(count, index + BATCH_SIZE * (long) Loops.THREADS);
            for (; index < end; index += Loops.THREADS) {
                T event = generator.at(index);
                if (kind == Kind.TIMED) {
                    emitTimed(event, output);
                } else {
                    output.collect(event);
                }
            }
            if (index < count) {
                return InputStatus.MORE_AVAILABLE;
            }
            return kind == Kind.UNTIMED_THEN_SILENT ? InputStatus.NOTHING_AVAILABLE : InputStatus.END_OF_INPUT;
        }

        private void emitTimed(T event, ReaderOutput<T> output) {
            long millis = event.timeMillis();
            if (millis >= nextWatermarkMillis) {
                output.emitWatermark(new Watermark(millis - 1));
                nextWatermarkMillis = millis + WATERMARK_STEP_MILLIS;
            }
            output.collect(event, millis);
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            boolean silent = index >= count && kind == Kind.UNTIMED_THEN_SILENT;
            return silent ? new CompletableFuture<>() : CompletableFuture.completedFuture(null);
        }

        @Override
        public List<NumberSequenceSplit> snapshotState(long checkpointId) {
            return List.of();
        }

        @Override
        public void start() {}

        @Override
        public void addSplits(List<NumberSequenceSplit> splits) {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {}
    }
}
