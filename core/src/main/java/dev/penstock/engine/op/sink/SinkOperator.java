package dev.penstock.engine.op.sink;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.SinkWriter;
import dev.penstock.job.Metric;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.Committing;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;

/** Template: gives items to a sink's writer, and flushes it when input pauses and before each checkpoint. */
final class SinkOperator implements Operator, Receiver, Committing, Stateful {
    /** Input that never pauses, but brings this sink few items, must not leave them in a buffer for long. */
    private static final long MAX_UNFLUSHED_MILLIS = 100;

    private final SinkWriter<Object> writer;
    private final OperatorContext context;
    private final Transactions transactions;
    private long uncounted;
    private boolean unflushed;
    private long flushDueMillis;
    private boolean ended;

    SinkOperator(SinkWriter<Object> writer, OperatorContext context) {
        this.writer = writer;
        this.context = context;
        this.transactions = new Transactions(writer, context);
    }

    @Override
    public void open() throws Exception {
        transactions.recover();
    }

    @Override
    public void item(Object item, long timestamp) {
        try {
            writer.write(item);
            uncounted++;
        } catch (BadRecordException e) {
            context.failed(e.record(), e.getCause());
        } catch (Throwable e) {
            throw context.fatal(e);
        }
    }

    @Override
    public void afterStep(boolean inputPaused) throws Exception {
        count();
        if (transactions.wantsCheckpoint()) {
            context.flow().requestCheckpoint();
        }
        if (unflushed) {
            long waitMillis = flushDueMillis - context.clock().millis();
            if (inputPaused || waitMillis <= 0) {
                flush();
            } else {
                context.flow().wakeIn(waitMillis);
            }
        }
    }

    private void count() {
        if (uncounted > 0) {
            context.count(Metric.ITEMS_WRITTEN, uncounted);
            uncounted = 0;
            if (!unflushed) {
                unflushed = true;
                flushDueMillis = context.clock().millis() + MAX_UNFLUSHED_MILLIS;
            }
        }
    }

    private void flush() throws Exception {
        count();
        if (unflushed) {
            unflushed = false;
            writer.flush();
        }
    }

    @Override
    public void end() throws Exception {
        ended = true;
        flush();
        transactions.end();
    }

    @Override
    public boolean awaitsCommit() {
        return transactions.mayStillReject();
    }

    @Override
    public void prepare(Barrier barrier) throws Exception {
        flush();
        transactions.prepare(ended, barrier.stopping());
    }

    @Override
    public void commit(long checkpointId) throws Exception {
        transactions.commit();
    }

    @Override
    public void snapshot(StateWriter out) {
        transactions.snapshot(out);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        transactions.restore(in);
    }

    @Override
    public void close() throws Exception {
        writer.close();
    }
}
