package dev.penstock.io.built;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.SinkWriter;
import java.io.UncheckedIOException;

/** Template: the writer of a {@link BuiltSink}, copied for each write function. */
final class BuiltWriter<S, T> implements SinkWriter<T> {
    private final BiConsumerFn<? super S, ? super T> write;
    private final SinkHooks<S> hooks;
    private final S state;

    BuiltWriter(BiConsumerFn<? super S, ? super T> write, SinkHooks<S> hooks, S state) {
        this.write = write;
        this.hooks = hooks;
        this.state = state;
    }

    @Override
    public void write(T item) throws Exception {
        try {
            write.accept(state, item);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (RuntimeException e) {
            throw new BadRecordException(item, e);
        }
    }

    @Override
    public void flush() throws Exception {
        if (hooks.flush() != null) {
            hooks.flush().accept(state);
        }
    }

    @Override
    public void close() throws Exception {
        if (hooks.close() != null) {
            hooks.close().accept(state);
        }
    }
}
