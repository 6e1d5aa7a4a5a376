package dev.penstock.engine.op.stateless;

import dev.penstock.operator.Operator;
import dev.penstock.operator.Receiver;

/** Template: passes items on, with or without the early window results among them. */
final class PassOperator implements Operator, Receiver {
    private final boolean dropsEarly;
    private final Receiver next;

    PassOperator(boolean dropsEarly, Receiver next) {
        this.dropsEarly = dropsEarly;
        this.next = next;
    }

    @Override
    public void item(Object item, long timestamp) {
        if (!dropsEarly || timestamp != EARLY) {
            next.item(item, timestamp);
        }
    }
}
