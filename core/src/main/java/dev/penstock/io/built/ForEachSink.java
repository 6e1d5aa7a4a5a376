package dev.penstock.io.built;

import dev.penstock.function.ConsumerFn;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;
import dev.penstock.jit.ClassCopies;

/** Hands each item to a user's action. */
public record ForEachSink<T>(ConsumerFn<? super T> action) implements Sink<T> {
    @Override
    public String name() {
        return "forEachSink";
    }

    @Override
    @SuppressWarnings("unchecked") // A class literal cannot carry the item type.
    public SinkWriter<T> open(ConnectorContext context) {
        return ClassCopies.instantiate(SinkWriter.class, ForEachWriter.class, action);
    }
}
