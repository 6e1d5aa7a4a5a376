package dev.penstock.testkit;

import dev.penstock.dag.Inbox;
import dev.penstock.operator.Operator;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inbox of a {@link Trial}. */
final class TrialInbox implements Inbox {
    private final ArrayDeque<Timestamped<?>> items = new ArrayDeque<>();
    private long timestamp;

    void fill(List<Object> batch) {
        for (Object item : batch) {
            items.add(item instanceof Timestamped<?> timed ? timed : new Timestamped<>(item, Operator.NO_TIME));
        }
        timestamp = items.getFirst().timestamp();
    }

    @Override
    public int size() {
        return items.size();
    }

    @Override
    public @Nullable Object peek() {
        if (items.isEmpty()) {
            return null;
        }
        timestamp = items.getFirst().timestamp();
        return items.getFirst().item();
    }

    @Override
    public @Nullable Object poll() {
        Object item = peek();
        items.poll();
        return item;
    }

    @Override
    public long timestamp() {
        return timestamp;
    }
}
