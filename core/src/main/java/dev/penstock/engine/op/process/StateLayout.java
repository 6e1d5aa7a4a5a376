package dev.penstock.engine.op.process;

import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.operator.Batch;
import dev.penstock.operator.Stateful;
import org.jspecify.annotations.Nullable;

/** Where a {@code process} stage keeps its states: one for each key, or one for each key and window of some kind. */
interface StateLayout {
    /** Calls the processor for items of a batch, while there is room and it has set no timer that is due already. */
    void consume(Batch batch);

    /** The state that is due first, if it is due by a time. The {@link Scope} is then at its key and window. */
    @Nullable
    KeyState nextDue(Deadline deadline, long limitMillis);

    /** Says that the state which {@link #nextDue} gave has changed. */
    void updateDue();

    /** As {@link KeyedStore#earliestMillis}. */
    long earliestMillis(Deadline deadline);

    /** When the first window ends, if it does so by a time, and otherwise {@link Deadline#NEVER}. */
    default long firstWindowEnd(long limitMillis) {
        return Deadline.NEVER;
    }

    /** Ends that window for one of its keys, and drops its state. */
    default void endFirstWindow() {}

    /** Whether no key has any state. */
    boolean isEmpty();

    /** The states, as a checkpoint holds them. */
    Stateful saved();
}
