package dev.penstock.engine.op.process;

import dev.penstock.operator.Operator;

/** The processing-time timers of a key. */
final class ProcessingTimers extends Timers {
    /** The latest event time at which one was set. */
    long timestamp = Operator.NO_TIME;
}
