package dev.penstock.job;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Internal: which job's figures the code on a thread adds to. */
public final class CounterScope {
    private static final ThreadLocal<@Nullable Figures> CURRENT = new ThreadLocal<>();

    /** A job's figures in this process. It accepts what is added to its counters. */
    public interface Figures extends ObjLongConsumer<String> {
        /** The functions that give the titles of running sub-tasks. Any thread may change the set, and call them. */
        Set<Supplier<Stream<String>>> subTaskTitles();

        /** What tells the lags of the running source tasks. Any thread may change the collection, and ask them. */
        Collection<Lags> lagReports();
    }

    /** How far the splits of one task of a source are behind. */
    public record Lags(String stage, Supplier<Map<String, Long>> bySplit) {}

    private CounterScope() {}

    /** Sends this thread's counts to a job, or with null to none. */
    public static void set(@Nullable Figures figures) {
        CURRENT.set(figures);
    }

    /** Wraps the work of a new thread that stands in for this one, so that it counts for the same job. */
    public static Runnable carriedInto(Runnable work) {
        Figures figures = CURRENT.get();
        return () -> {
            set(figures);
            work.run();
        };
    }

    /** For a task: shows the titles that a function gives in {@link JobMetrics#subTasks}, until the result is run. */
    public static Runnable showSubTasks(Supplier<Stream<String>> titles) {
        Set<Supplier<Stream<String>>> shown = requireNonNull(CURRENT.get()).subTaskTitles();
        shown.add(titles);
        return () -> shown.remove(titles);
    }

    /** For a task: shows its splits in {@link JobMetrics#lags}, until the result is run. */
    @SuppressWarnings("ReferenceEquality") // Linking a record's equals would add tens of milliseconds to a small job.
    public static Runnable showLags(String stage, Supplier<Map<String, Long>> bySplit) {
        Collection<Lags> shown = requireNonNull(CURRENT.get()).lagReports();
        Lags lags = new Lags(stage, bySplit);
        shown.add(lags);
        return () -> shown.removeIf(each -> each == lags);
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
