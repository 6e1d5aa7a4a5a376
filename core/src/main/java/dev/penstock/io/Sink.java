package dev.penstock.io;

/** Where a job's results go. A sink whose guarantee is exactly-once opens {@link TransactionalWriter}s. */
public interface Sink<T> extends Connector {
    /** Refuses a destination that cannot take this job's output. Called once in each execution, before any writer opens. */
    default void check(ConnectorContext context) throws Exception {}

    /** Opens the writer of one task, on that task's thread. */
    SinkWriter<T> open(ConnectorContext context) throws Exception;

    @Override
    default Guarantee guarantee() {
        return Guarantee.AT_LEAST_ONCE;
    }
}
