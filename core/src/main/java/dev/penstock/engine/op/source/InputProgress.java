package dev.penstock.engine.op.source;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitSource;
import dev.penstock.job.Metric;
import dev.penstock.operator.OperatorContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts how much of a bounded source one task has to read and has read, if the source knows its size. */
final class InputProgress {
    private final Source<?> source;
    private final OperatorContext context;

    private InputProgress(Source<?> source, OperatorContext context) {
        this.source = source;
        this.context = context;
    }

    /** Announces the size of a task's splits. Null if it is not known. */
    static @Nullable InputProgress of(SplitSource<?> source, List<Split> splits, OperatorContext context) {
        if (!(source instanceof Source<?> bounded)) {
            return null;
        }
        long size = 0;
        for (Split split : splits) {
            size += bounded.sizeFrom(split.position());
        }
        context.count(Metric.INPUT_SIZE, size);
        return size > 0 ? new InputProgress(bounded, context) : null;
    }

    /** Counts what was read of a split since the last call, if its reader can tell. */
    void update(OpenSplit split, boolean finished) throws Exception {
        if (finished || requireNonNull(split.reader).hasPosition()) {
            long size = source.sizeFrom(split.split.position());
            long done = finished ? size : size - source.sizeFrom(split.position());
            context.count(Metric.INPUT_DONE, done - split.sizeDone);
            split.sizeDone = done;
        }
    }
}
