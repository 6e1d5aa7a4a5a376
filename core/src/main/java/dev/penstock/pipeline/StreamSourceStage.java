package dev.penstock.pipeline;

import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.engine.op.source.TimestampStep;
import dev.penstock.engine.op.source.TimestampStep.Origin;
import dev.penstock.function.ToLongFn;
import dev.penstock.internal.Millis;
import dev.penstock.io.StreamSource;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An endless source that has yet to be told where its items' timestamps come from. */
public final class StreamSourceStage<T> {
    private static final long ADVANCING_IDLE_TIMEOUT_MILLIS = 1000;

    private final Pipeline pipeline;
    private final StreamSource<? extends T> source;
    private @Nullable Long idleTimeoutMillis;
    private boolean advanceWhenIdle;
    private long maxLeadMillis = TimestampStep.ANY_LEAD;

    StreamSourceStage(Pipeline pipeline, StreamSource<? extends T> source) {
        this.pipeline = pipeline;
        this.source = source;
    }

    /** Sets how long a split may be caught up and silent before event time goes on without it. The default is 60 s. */
    public StreamSourceStage<T> withIdleTimeout(Duration timeout) {
        idleTimeoutMillis = Millis.positive("The idle timeout", timeout);
        return this;
    }

    /**
     * Lets the wall clock move event time on while all input is idle, so that the last windows fire during a lull. Events
     * that turn up afterwards with older timestamps are late. The idle timeout becomes one second, unless it is set.
     */
    public StreamSourceStage<T> advanceWhenIdle() {
        advanceWhenIdle = true;
        return this;
    }

    /**
     * Keeps events that lie more than {@code lead} ahead of the wall clock from moving the watermark, however many
     * agree. Such events still go to their own, distant windows. A checkpoint's event time beyond the lead is forgotten.
     */
    public StreamSourceStage<T> withMaxLead(Duration lead) {
        maxLeadMillis = Millis.notNegative("The maximum lead", lead);
        return this;
    }

    /** Reads items with no event time. */
    public Stage<T> withoutTimestamps() {
        return read(null);
    }

    /** Stamps items with the wall clock as they are read. None is ever late. */
    public Stage<T> withIngestionTimestamps() {
        return read(new TimestampStep(Origin.INGESTION, null, 0, TimestampStep.ANY_LEAD));
    }

    /** Uses the source's own timestamps. Within a split, an event may come up to {@code lag} after a later one. */
    public Stage<T> withNativeTimestamps(Duration lag) {
        if (!source.hasNativeTimestamps()) {
            throw new IllegalArgumentException("The source \"" + source.name()
                    + "\" has no native timestamps; use withTimestamps or withIngestionTimestamps");
        }
        return read(new TimestampStep(Origin.NATIVE, null, Millis.notNegative("The lag", lag), maxLeadMillis));
    }

    /** Takes each item's time from it. Within a split, an event may come up to {@code lag} after a later one. */
    public Stage<T> withTimestamps(ToLongFn<? super T> timestamp, Duration lag) {
        long lagMillis = Millis.notNegative("The lag", lag);
        return read(new TimestampStep(Origin.FUNCTION, Draft.untyped(timestamp), lagMillis, maxLeadMillis));
    }

    private Stage<T> read(@Nullable TimestampStep timestamps) {
        long byDefault = advanceWhenIdle ? ADVANCING_IDLE_TIMEOUT_MILLIS : SourceStep.DEFAULT_IDLE_TIMEOUT_MILLIS;
        long timeoutMillis = idleTimeoutMillis != null ? idleTimeoutMillis : byDefault;
        Draft draft = pipeline.add(new SourceStep(source, timestamps, timeoutMillis, advanceWhenIdle));
        if (timestamps == null) {
            draft.maxLeadMillis = maxLeadMillis;
        }
        return new Stage<>(draft);
    }
}
