package dev.penstock.dag;

import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.OperatorContext;

/** Runs a processor that has inbound edges. A call that is not done is repeated before the task takes anything else. */
final class FedProcessor extends ProcessorOperator implements BatchReceiver {
    private static final int NO_EDGE = -1;

    private final BatchInbox inbox = new BatchInbox(outbox);
    private long arrivedMillis = NO_TIME;
    private long releasedMillis = NO_TIME;
    private int endedEdge = NO_EDGE;
    private boolean ended;

    FedProcessor(ProcessorStep step, OperatorContext context) throws Exception {
        super(step, context);
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        int start = batch.position;
        outbox.beginCall(batch.timestamp(start));
        inbox.open(batch);
        try {
            processor.process(ordinal, inbox);
        } catch (Throwable e) {
            int culprit = inbox.lastSeen();
            if (culprit < 0) {
                throw context.fatal(e);
            }
            batch.position = culprit + 1;
            context.failed(batch.items[culprit], e);
        }
        inbox.close();
        for (int taken = start; taken < batch.position; taken++) {
            flow.take();
        }
        pauseUnless(batch.position > start || outbox.wasUsed());
    }

    @Override
    public void watermark(long watermarkMillis) throws Exception {
        arrivedMillis = watermarkMillis;
        resume();
    }

    @Override
    public void endInput(int ordinal) throws Exception {
        endedEdge = state.completedEdges.get(ordinal) ? NO_EDGE : ordinal;
        resume();
    }

    @Override
    public void end() throws Exception {
        ended = true;
        resume();
    }

    /** An instance that can get no item hears of no watermark or end either, or it would emit the result of nothing. */
    @Override
    public void resume() throws Exception {
        if (!context.canGetItems()) {
            releasedMillis = arrivedMillis;
            return;
        }
        while (!state.completed && hasCallDue() && !flow.isExhausted()) {
            pauseUnless(call() || outbox.wasUsed());
        }
    }

    private boolean hasCallDue() {
        return arrivedMillis > releasedMillis || endedEdge != NO_EDGE || ended;
    }

    /** Makes the call that is due, and returns whether it is done. */
    private boolean call() throws Exception {
        boolean done;
        if (arrivedMillis > releasedMillis) {
            outbox.beginCall(arrivedMillis - 1);
            done = processor.processWatermark(arrivedMillis);
            releasedMillis = done ? arrivedMillis : releasedMillis;
        } else if (endedEdge != NO_EDGE) {
            outbox.beginCall(latestMillis());
            done = processor.completeEdge(endedEdge);
            state.completedEdges.set(endedEdge, done);
            endedEdge = done ? NO_EDGE : endedEdge;
        } else {
            outbox.beginCall(latestMillis());
            done = processor.complete();
            state.completed = done;
        }
        return done;
    }

    /** In a stream that has timestamps every item needs one, also from an instance that has seen no time at all. */
    private long latestMillis() {
        long latestMillis = Math.max(inbox.latestMillis, releasedMillis);
        return latestMillis == NO_TIME && context.input().timed() ? 0 : latestMillis;
    }

    @Override
    public long outputWatermark(long inputWatermarkMillis) {
        return releasedMillis;
    }
}
