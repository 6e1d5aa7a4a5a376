package dev.penstock.job;

import dev.penstock.codec.StoredName;
import java.io.Serializable;

/**
 * A count of your own, which shows in {@link JobMetrics#counters} of the job whose function adds to it.
 *
 * <pre>{@code
 * static final Counter REFUNDS = Counter.named("refunds");
 * orders.peek(order -> REFUNDS.add(order.refunds()));
 * }</pre>
 *
 * It is no state: items that are read again after a restore count again.
 */
@StoredName("job.Counter")
public record Counter(String name) implements Serializable {
    /** The pieces of work that a job has, shown as its progress. It starts from zero with each restore. */
    public static final Counter SUBTASKS = named("subtasks");

    /** Those of {@link #SUBTASKS} that are done. It too starts from zero with each restore. */
    public static final Counter SUBTASKS_DONE = named("subtasks.done");

    private static final int MAX_NAME_CHARS = 200;

    /** Checks the name. */
    public Counter {
        if (name.isBlank() || name.length() > MAX_NAME_CHARS) {
            throw new IllegalArgumentException("A counter's name must have 1 to " + MAX_NAME_CHARS
                    + " characters and not be blank, but has " + name.strip().length());
        }
    }

    /** The counter of that name. */
    public static Counter named(String name) {
        return new Counter(name);
    }

    /** Adds one. */
    public void increment() {
        add(1);
    }

    /**
     * Adds to the count.
     *
     * @throws IllegalStateException if no job has called the code that this thread runs
     */
    public void add(long amount) {
        if (amount < 0) {
            throw new IllegalArgumentException("Counter \"" + name + "\" only goes up, so it cannot add " + amount);
        }
        CounterScope.add(name, amount);
    }
}
