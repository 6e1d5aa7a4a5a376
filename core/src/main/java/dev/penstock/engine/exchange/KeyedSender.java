package dev.penstock.engine.exchange;

import dev.penstock.engine.table.KeyExtractor;
import dev.penstock.operator.OperatorContext;

/** Template: sends each item, with its key, to the key's owner. */
final class KeyedSender extends Sender {
    private final KeyExtractor key;
    private final OperatorContext context;

    KeyedSender(KeyExtractor key, Outlet outlet, OperatorContext context) {
        super(outlet);
        this.key = key;
        this.context = context;
    }

    @Override
    public void item(Object item, long timestamp) {
        try {
            key.extract(item);
        } catch (Throwable e) {
            context.failed(item, e);
            return;
        }
        outlet.send(key, item, timestamp);
    }
}
