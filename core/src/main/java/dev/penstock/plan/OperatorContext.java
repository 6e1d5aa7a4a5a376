package dev.penstock.plan;

import dev.penstock.codec.Codecs;
import dev.penstock.io.ConnectorContext;
import dev.penstock.job.Metric;
import java.util.function.Supplier;

/** What an operator knows of its stage, task and job. */
public interface OperatorContext extends ConnectorContext {
    /** The task's flow. */
    Flow flow();

    /** The traits of the stage's inputs taken together. */
    Traits input();

    /** False if no item can reach this task, as for all but the first behind an all-to-one edge. It then has no result. */
    boolean canGetItems();

    /** The receiver for one of the operator's ports. It drops items if nothing reads that port. */
    Receiver output(int port);

    /** Whether anything reads a port. */
    boolean isConnected(int port);

    /** Reports that user code threw on an item: sends both to the stage's failures and returns, or else fails the job. */
    void failed(Object item, Throwable cause);

    /** As {@link #failed}, for an item that has waited in the operator, so that its place in the source is not known. */
    void failedAfterWaiting(Object item, Throwable cause);

    /** The exception that fails the job for a cause that concerns no one item, with the stage's name. Throw it. */
    RuntimeException fatal(Throwable cause);

    /** Counts a late event, warns of it at a limited rate and sends it to the {@link Link#LATE} port. */
    void late(Object item, long timestamp, long watermarkMillis);

    /** Adds to one of the stage's counts. Too slow to call for each item on a hot path. */
    void count(Metric metric, long amount);

    /** The one object of a class that the stage's tasks in this process and execution share. */
    <S> S shared(Class<S> type, Supplier<S> create);

    /** The group of a key, for {@link StateWriter#keyed}. */
    int keyGroup(Object key);

    /** The index of this task among the stage's tasks in this process. */
    default int localIndex() {
        return index() / members();
    }

    /** The number of the stage's tasks in this process. */
    default int localParallelism() {
        return Routing.tasksOnMember(index() % members(), members(), parallelism());
    }

    /** The job's codecs. */
    Codecs codecs();

    /** An empty queue for input that must wait. Its name tells it from the operator's other state. */
    ItemQueue newQueue(String name);
}
