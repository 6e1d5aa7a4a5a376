package dev.penstock.tset;

import dev.penstock.io.SplitReader;
import org.jspecify.annotations.Nullable;

/** Template: reads a {@link SourceFunc}, which is asked once for each item however often the engine asks. */
final class FunctionReader<T> implements SplitReader<T> {
    private final SourceFunc<T> function;
    private final boolean ends;
    private boolean ready;
    private boolean finished;
    private long count;

    FunctionReader(SourceFunc<T> function, boolean ends) {
        this.function = function;
        this.ends = ends;
    }

    @Override
    public boolean hasNext() throws Exception {
        if (!ready && !finished) {
            ready = function.hasNext();
            finished = ends && !ready;
        }
        return ready;
    }

    @Override
    public @Nullable T next() throws Exception {
        ready = false;
        count++;
        return function.next();
    }

    @Override
    public boolean isFinished() {
        return finished;
    }

    @Override
    public Object position() {
        return count;
    }

    @Override
    public void close() throws Exception {
        function.close();
    }
}
