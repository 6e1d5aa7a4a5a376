package dev.penstock.simulation;

import java.util.Comparator;

/** What every stage of a random pipeline takes and gives, so that any operation can follow any other. */
record Item(long key, long value, long time) {
    static final Comparator<Item> ORDER =
            Comparator.comparingLong(Item::key).thenComparingLong(Item::value).thenComparingLong(Item::time);

    Item withValue(long newValue) {
        return new Item(key, newValue, time);
    }

    /** The item as a line of output. */
    String line() {
        return key + " " + value + " " + time;
    }
}
