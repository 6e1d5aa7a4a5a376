package dev.penstock.testkit;

import static java.util.Objects.requireNonNull;

import dev.penstock.internal.Millis;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Traits;
import dev.penstock.pipeline.Stage;
import dev.penstock.plan.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A stage that a test feeds. Event time moves only by {@link #watermark}. Calls take turns on the stage's tasks, and the job
 * has handled one before the next begins.
 */
public final class TestInput<T> {
    private static final int SPLITS = 8;

    private final TestSource<Timestamped<T>> source;
    private final Stage<T> stage;
    private long watermarkMillis = Operator.NO_TIME;
    private int nextSplit;

    @SuppressWarnings("unchecked")
    TestInput(TestDriver driver, Traits traits) {
        this.source = driver.source(SPLITS);
        this.stage = (Stage<T>)
                driver.pipeline().readFrom(source).withoutTimestamps().map(new Unwrap(traits));
    }

    /** The stage to build on. */
    public Stage<T> stage() {
        return stage;
    }

    /** Feeds an item with its event time. */
    public TestInput<T> add(T item, long timestamp) {
        return addAll(List.of(item), same -> timestamp);
    }

    /** Feeds an item whose time is of no interest. It gets that of the last watermark, or else 0. */
    public TestInput<T> add(T item) {
        return add(item, watermarkMillis == Operator.NO_TIME ? 0 : watermarkMillis);
    }

    /** Feeds items as one burst, in order, so that they travel in batches. */
    public TestInput<T> addAll(Iterable<? extends T> items, ToLongFunction<? super T> timestamp) {
        List<Timestamped<T>> events = new ArrayList<>();
        for (T item : items) {
            events.add(new Timestamped<>(requireNonNull(item), Millis.timestamp(timestamp.applyAsLong(item))));
        }
        source.addAll(nextSplit, events);
        nextSplit = (nextSplit + 1) % SPLITS;
        return this;
    }

    /** Says that event time has reached {@code millis}, so that windows which end by then fire. */
    public TestInput<T> watermark(long millis) {
        if (Millis.timestamp(millis) < watermarkMillis) {
            throw new IllegalArgumentException(
                    "The watermark cannot go back from " + watermarkMillis + " to " + millis);
        }
        source.requireOpen();
        watermarkMillis = millis;
        source.deliver();
        return this;
    }

    /** Ends the input. Once all have ended, the remaining windows and event-time timers fire and the job completes. */
    public void end() {
        source.end();
    }

    private final class Unwrap implements DriverStep {
        private final Traits traits;

        Unwrap(Traits traits) {
            this.traits = traits;
        }

        @Override
        public String kind() {
            return "input";
        }

        @Override
        public Traits output(List<Traits> inputs) {
            return traits;
        }

        @Override
        public Operator createOperator(OperatorContext context) {
            return new Unwrapper(context.output(Link.MAIN));
        }
    }

    private final class Unwrapper implements Operator, Receiver {
        private final Receiver next;

        Unwrapper(Receiver next) {
            this.next = next;
        }

        @Override
        public void item(Object item, long timestamp) {
            Timestamped<?> event = (Timestamped<?>) item;
            next.item(event.item(), event.timestamp());
        }

        @Override
        public long outputWatermark(long inputWatermarkMillis) {
            return watermarkMillis;
        }
    }
}
