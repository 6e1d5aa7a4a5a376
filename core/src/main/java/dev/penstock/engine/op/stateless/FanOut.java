package dev.penstock.engine.op.stateless;

import dev.penstock.operator.Receiver;

/** Template: gives each item to two receivers. */
final class FanOut implements Receiver {
    private final Receiver first;
    private final Receiver second;

    FanOut(Receiver first, Receiver second) {
        this.first = first;
        this.second = second;
    }

    @Override
    public void item(Object item, long timestamp) {
        first.item(item, timestamp);
        second.item(item, timestamp);
    }
}
