package dev.penstock.engine.state;

import dev.penstock.engine.alarm.Alarm;

/** The alarm that drops the expired elements of one state of one key. */
final class Sweep extends Alarm {
    final KeyState state;
    final int column;

    Sweep(KeyState state, int column) {
        this.state = state;
        this.column = column;
        copy(state);
    }
}
