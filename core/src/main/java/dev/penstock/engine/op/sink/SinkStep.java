package dev.penstock.engine.op.sink;

import dev.penstock.io.Guarantee;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;
import dev.penstock.io.TransactionalWriter;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.plan.Step;
import org.jspecify.annotations.Nullable;

/** Writes to a sink. */
public record SinkStep(Sink<Object> sink) implements Step {
    /** Whether output shows only when it is committed. */
    public boolean isTransactional() {
        return sink.guarantee() == Guarantee.EXACTLY_ONCE;
    }

    @Override
    public String kind() {
        return sink.name();
    }

    @Override
    public boolean isChainable() {
        return true;
    }

    @Override
    public @Nullable String stateSignature() {
        return isTransactional() ? "uncommitted output of " + sink.name() : null;
    }

    @Override
    public boolean ignoresEarlyResults(int ordinal) {
        return false;
    }

    @Override
    public boolean mayBlock() {
        return sink.mayBlock();
    }

    @Override
    public int maxParallelism() {
        return sink.maxParallelism();
    }

    @Override
    public boolean isTerminal() {
        return true;
    }

    @Override
    public Operator createOperator(OperatorContext context) throws Exception {
        SinkWriter<Object> writer = sink.open(context);
        if (isTransactional() != writer instanceof TransactionalWriter) {
            writer.close();
            throw new IllegalStateException(
                    "A sink must open TransactionalWriters if, and only if, it is EXACTLY_ONCE");
        }
        return ClassCopies.instantiate(Operator.class, SinkOperator.class, writer, context);
    }
}
