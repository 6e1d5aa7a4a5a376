package dev.penstock.io.memory;

import dev.penstock.codec.StoredName;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.SimpleEvent;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.io.StreamSource;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** Emits numbered events on a fixed schedule, so that late polls do not lower the rate. */
public record ItemStream(int perSecond) implements StreamSource<SimpleEvent> {
    @Override
    public String name() {
        return "itemStream";
    }

    @Override
    public boolean mayBlock() {
        return false;
    }

    @Override
    public int maxParallelism() {
        return 1;
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public boolean hasNativeTimestamps() {
        return true;
    }

    @Override
    public List<Split> splits(ConnectorContext context) {
        return List.of(new Split("0", new Schedule(context.clock().millis(), perSecond, 0)));
    }

    /** A changed rate applies from the next event on. */
    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) {
        List<Split> splits = new ArrayList<>();
        for (Split split : saved) {
            Schedule old = (Schedule) split.position();
            long startMillis = old.dueMillis(old.next()) - new Schedule(0, perSecond, 0).dueMillis(old.next());
            splits.add(new Split(split.id(), new Schedule(startMillis, perSecond, old.next())));
        }
        return splits;
    }

    @Override
    public SplitReader<SimpleEvent> open(Split split, ConnectorContext context) {
        return new Reader((Schedule) split.position(), context.clock());
    }

    /** When event 0 was due, the rate, and the next event's sequence. Stored in checkpoints. */
    @StoredName("io.ItemStream$Schedule")
    record Schedule(long startMillis, int perSecond, long next) {
        long dueMillis(long sequence) {
            return startMillis + sequence * 1000 / perSecond;
        }
    }

    private static final class Reader implements SplitReader<SimpleEvent> {
        private final Schedule schedule;
        private final InstantSource clock;
        private long next;
        private long nowMillis = Long.MIN_VALUE;

        Reader(Schedule schedule, InstantSource clock) {
            this.schedule = schedule;
            this.clock = clock;
            this.next = schedule.next();
        }

        @Override
        public boolean hasNext() {
            long dueMillis = schedule.dueMillis(next);
            if (dueMillis > nowMillis) {
                nowMillis = clock.millis();
            }
            return dueMillis <= nowMillis;
        }

        @Override
        public SimpleEvent next() {
            return new SimpleEvent(schedule.dueMillis(next), next++);
        }

        @Override
        public long timestamp() {
            return schedule.dueMillis(next - 1);
        }

        @Override
        public boolean isFinished() {
            return false;
        }

        @Override
        public Object position() {
            return new Schedule(schedule.startMillis(), schedule.perSecond(), next);
        }
    }
}
