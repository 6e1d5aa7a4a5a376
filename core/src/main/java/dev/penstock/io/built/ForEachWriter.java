package dev.penstock.io.built;

import dev.penstock.function.ConsumerFn;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.SinkWriter;

/** Template: the writer of a {@link ForEachSink}, copied for each action. */
final class ForEachWriter<T> implements SinkWriter<T> {
    private final ConsumerFn<? super T> action;

    ForEachWriter(ConsumerFn<? super T> action) {
        this.action = action;
    }

    @Override
    public void write(T item) throws BadRecordException, InterruptedException {
        try {
            action.accept(item);
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            throw new BadRecordException(item, e);
        }
    }
}
