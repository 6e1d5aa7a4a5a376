package dev.penstock.tset;

import dev.penstock.function.ConsumerFn;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;

/** Writes to a copy of a {@link SinkFunc} in each task. */
record FunctionSink<T>(SinkFunc<? super T> function, Scope scope) implements Sink<T> {
    @Override
    public String name() {
        return scope.name();
    }

    @Override
    public SinkWriter<T> open(ConnectorContext context) throws Exception {
        SinkFunc<? super T> own = scope.prepare(function, context.index(), context.parallelism());
        return new SinkWriter<>() {
            @Override
            public void write(T item) throws BadRecordException {
                try {
                    if (!own.add(item)) {
                        throw new IllegalStateException("The sink refused the item: add returned false");
                    }
                } catch (Exception e) {
                    throw new BadRecordException(item, e);
                }
            }

            @Override
            public void close() throws Exception {
                own.close();
            }
        };
    }

    /** Presents an action that is also a {@link TFunction} as a sink. */
    record Action<T>(ConsumerFn<T> action) implements SinkFunc<T> {
        @Override
        public void prepare(TSetContext context) throws Exception {
            ((TFunction) action).prepare(context);
        }

        @Override
        public boolean add(T item) throws Exception {
            action.accept(item);
            return true;
        }

        @Override
        public void close() throws Exception {
            ((TFunction) action).close();
        }
    }
}
