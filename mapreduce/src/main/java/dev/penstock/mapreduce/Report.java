package dev.penstock.mapreduce;

import dev.penstock.codec.StoredName;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the readers of sub-tasks emit. */
sealed interface Report {
    /** A sub-task's result. */
    @StoredName("mapreduce.Report$Done")
    record Done(int index, @Nullable Object result) implements Report {}

    /**
     * Says that one of this execution's {@code readers} has nothing left to try.
     *
     * @param failures a line for each of its sub-tasks that failed for good, by index
     */
    @StoredName("mapreduce.Report$Drained")
    record Drained(int readers, Map<Integer, String> failures) implements Report {}
}
