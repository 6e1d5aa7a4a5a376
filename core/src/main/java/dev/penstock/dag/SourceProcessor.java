package dev.penstock.dag;

import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Producer;

/** Runs a processor that has no inbound edges. A checkpoint may come between any two of its calls. */
final class SourceProcessor extends ProcessorOperator implements Producer {
    private final boolean mayBlock;

    SourceProcessor(ProcessorStep step, OperatorContext context) throws Exception {
        super(step, context);
        this.mayBlock = step.mayBlock();
    }

    /** Unlike a stopped flow, returning false lets barriers through. It also ends the step, so its batches leave. */
    @Override
    public boolean produce() throws Exception {
        outbox.beginCall(NO_TIME);
        state.completed = processor.complete();
        if (!outbox.wasUsed()) {
            flow.wakeIn(1);
        }
        return outbox.wasUsed() && !mayBlock;
    }

    @Override
    public boolean isFinished() {
        return state.completed;
    }

    @Override
    public long outputWatermark(long inputWatermarkMillis) {
        return outbox.watermarkMillis;
    }
}
