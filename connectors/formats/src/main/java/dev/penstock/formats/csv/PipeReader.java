package dev.penstock.formats.csv;

import dev.penstock.function.Fn;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.LineReader;
import dev.penstock.io.SplitReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Collects the first lines of a pipe, which cannot be read twice, and then reads rows with what they showed. */
final class PipeReader<T> implements SplitReader<T> {
    private final LineReader lines;
    private final Head head;
    private final Fn<Head, SplitReader<T>> start;
    private @Nullable SplitReader<T> rows;

    PipeReader(LineReader lines, Head head, Fn<Head, SplitReader<T>> start) {
        this.lines = lines;
        this.head = head;
        this.start = start;
    }

    @Override
    public boolean hasNext() throws Exception {
        if (rows == null) {
            boolean hasLine = !head.isFull() && lines.hasNext();
            if (hasLine || !(head.isFull() || lines.isFinished())) {
                return hasLine;
            }
            rows = start.apply(head);
        }
        return rows.hasNext();
    }

    @Override
    public @Nullable T next() throws Exception {
        if (rows != null) {
            return rows.next();
        }
        BadRecordException bad = head.addLineOf(lines);
        if (bad != null) {
            throw bad;
        }
        return null;
    }

    @Override
    public boolean isFinished() {
        return rows != null && rows.isFinished();
    }

    /** A pipe is never restored, so any position will do. */
    @Override
    public Object position() {
        return lines.position();
    }

    @Override
    public @Nullable String location() {
        return (rows == null ? lines : rows).location();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
