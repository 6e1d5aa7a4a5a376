package dev.penstock.job;

import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Internal: which job's counters the code on a thread adds to. */
public final class CounterScope {
    private static final ThreadLocal<@Nullable ObjLongConsumer<String>> CURRENT = new ThreadLocal<>();

    private CounterScope() {}

    /** Sends this thread's counts to a job, or with null to none. */
    public static void set(@Nullable ObjLongConsumer<String> counts) {
        CURRENT.set(counts);
    }

    static void add(String name, long amount) {
        ObjLongConsumer<String> counts = CURRENT.get();
        if (counts == null) {
            throw new IllegalStateException("Counter \"" + name + "\" was used on thread \""
                    + Thread.currentThread().getName() + "\", which runs no job's task. Count in a stage's function,"
                    + " not in a callback or a thread that it starts.");
        }
        counts.accept(name, amount);
    }
}
