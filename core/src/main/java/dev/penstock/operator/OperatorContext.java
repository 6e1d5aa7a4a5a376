package dev.penstock.operator;

import dev.penstock.io.ConnectorContext;
import dev.penstock.job.Metric;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an operator knows of its stage, task and job. */
public interface OperatorContext extends ConnectorContext {
    /** The task's flow. */
    Flow flow();

    /** The traits of the stage's inputs taken together. */
    Traits input();

    /** How each of the stage's input links is routed. */
    List<Routing> inputRoutings();

    /** If the stage's input lost its event time on the way, so that a TTL must be refused, the reason. */
    @Nullable
    String ttlRefusal();

    /** Whether anything downstream still needs items. A limit that has been reached does not. */
    boolean isOutputWanted();

    /** Says that the stage needs no more items, so that sources which only it reads can end. */
    void stopInput();

    /**
     * A part of the engine that only some operators need: the {@code SpillSpace}, a sender's {@code Outlet} and, in a source's
     * task, its {@code TaskSplits} and {@code TimeBoard.Post}.
     */
    <F> F facility(Class<F> type);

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

    /** Counts a late event, warns of it at a limited rate and sends it to the {@code Link.LATE} port. */
    void late(Object item, long timestamp, long watermarkMillis);

    /** Adds to one of the stage's counts. Too slow to call for each item on a hot path. */
    void count(Metric metric, long amount);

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

    /** An empty queue for input that must wait. Its name tells it from the operator's other state. */
    ItemQueue newQueue(String name);
}
