package dev.penstock.engine.alarm;

import dev.penstock.engine.table.Key;

/** A key that can be set to come up in one queue of {@link Alarms}. Subclasses add what there is to do then. */
public abstract class Alarm extends Key {
    long millis;
    boolean isSet;

    /** Whether it is in its queue. */
    public final boolean isSet() {
        return isSet;
    }

    /** The time that it was last set for. */
    public final long alarmMillis() {
        return millis;
    }

    final boolean isSetFor(long time) {
        return isSet && millis == time;
    }
}
