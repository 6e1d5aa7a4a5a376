package dev.penstock.engine.alarm;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Alarms that were set for one millisecond, in the order set. Some may have been moved or cancelled since. */
final class Run {
    final long millis;

    @Nullable
    Alarm[] alarms = new Alarm[2];

    int size;

    /** The alarms before this one are done with. */
    int first;

    Run(long millis) {
        this.millis = millis;
    }

    void add(Alarm alarm) {
        if (size == alarms.length) {
            size -= first;
            alarms = Arrays.copyOfRange(alarms, first, first + 2 * size + 2);
            first = 0;
        }
        alarms[size++] = alarm;
    }
}
