package dev.penstock.mapreduce;

import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.operator.FaultyJobException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Fails the job for the sub-tasks that failed for good. It waits until all others have run and, where there are
 * checkpoints, until one holds their results.
 */
final class Verdict {
    private static final int MAX_LISTED = 100;

    private final boolean checkpointing;
    private final Map<Integer, String> failures = new TreeMap<>();
    private int drained;
    private boolean isDue;
    private boolean isInCheckpoint;

    private Verdict(boolean checkpointing) {
        this.checkpointing = checkpointing;
    }

    @SuppressWarnings("NullAway") // The builder takes null from prepare, which NullAway does not follow.
    static Sink<Report.Drained> sink() {
        return Sinks.builder("verdict", context -> new Verdict(context.isCheckpointing()))
                .nonBlocking()
                .onFlush(verdict -> verdict.failIf(verdict.isDue && !verdict.checkpointing))
                .<Boolean>transactional(Verdict::prepare, (verdict, due) -> verdict.failIf(verdict.isInCheckpoint))
                .build(Verdict::add);
    }

    private void add(Report.Drained report) {
        failures.putAll(report.failures());
        isDue = ++drained == report.readers() && !failures.isEmpty();
    }

    /** A rerun commits what this returned again, but on a verdict that is not due. */
    private @Nullable Boolean prepare() {
        isInCheckpoint = isDue;
        return isDue ? Boolean.TRUE : null;
    }

    private void failIf(boolean fails) {
        if (!fails) {
            return;
        }
        StringBuilder message = new StringBuilder(failures.size() == 1 ? "1 sub-task" : failures.size() + " sub-tasks");
        message.append(checkpointing ? " failed for good. Run the job again to do only these:" : " failed for good:");
        failures.values().stream()
                .limit(MAX_LISTED)
                .forEach(line -> message.append("\n  ").append(line));
        if (failures.size() > MAX_LISTED) {
            message.append("\n  and ").append(failures.size() - MAX_LISTED).append(" more");
        }
        throw new FaultyJobException(message.toString());
    }
}
