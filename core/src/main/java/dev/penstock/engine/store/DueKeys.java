package dev.penstock.engine.store;

import dev.penstock.engine.table.KeyQueue;

/** Keys that were entered in a {@link DueIndex} for one millisecond, in the order entered. */
final class DueKeys extends KeyQueue {
    final long millis;

    DueKeys(long millis) {
        this.millis = millis;
    }
}
