package dev.penstock.engine.op.window;

import dev.penstock.engine.op.join.JoinPairs;
import dev.penstock.engine.table.JoinKeyTypes;
import dev.penstock.engine.table.Key;
import dev.penstock.function.BiFn;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Stateful;
import dev.penstock.plan.Link;
import dev.penstock.window.WindowResult;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has a window operator gather {@link BothSides} of each key, and emits their pairs. */
final class WindowJoinOperator implements BatchReceiver {
    private final BiFn<@Nullable Object, @Nullable Object, ?> function;
    private final JoinPairs pairs;
    private final BatchReceiver windows;
    private final Receiver next;
    private final OperatorContext context;
    private final JoinKeyTypes keyTypes;
    private final Key key = new Key();
    private @Nullable Batch prepared;
    private long timestamp;

    /** Whether {@link #pairs} stands at a pair that has yet to be emitted. */
    private boolean hasPair;

    WindowJoinOperator(WindowJoinStep step, OperatorContext context) {
        this.function = step.function();
        this.pairs = new JoinPairs(step.pairing());
        this.next = context.output(Link.MAIN);
        this.context = context;
        this.keyTypes = new JoinKeyTypes(context);
        WindowStep gather = new WindowStep(step.kind(), step.window(), new BothSides(), true, 0, null);
        this.windows = gather.createOperator(this::pair, context);
    }

    @Override
    public void consume(int ordinal, Batch batch) throws Exception {
        if (batch != prepared) {
            prepared = batch;
            for (int i = 0; i < batch.size; i++) {
                keyTypes.check(ordinal, key.set(batch, i));
                batch.items[i] = ordinal == 0 ? batch.items[i] : new WindowJoinStep.Right(batch.items[i]);
            }
        }
        windows.consume(ordinal, batch);
    }

    private void pair(Object result, long timestamp) {
        List<?> sides = (List<?>) ((WindowResult<?, ?>) result).result();
        this.timestamp = timestamp;
        pairs.start((List<?>) sides.get(0), (List<?>) sides.get(1));
        hasPair = pairs.advance();
        emitPairs();
    }

    @SuppressWarnings("NullAway") // It does not see that the function's parameters are nullable.
    private void emitPairs() {
        for (; hasPair && context.flow().take(); hasPair = pairs.advance()) {
            Object result;
            try {
                result = function.apply(pairs.left(), pairs.right());
            } catch (Throwable e) {
                context.failed(Arrays.asList(pairs.left(), pairs.right()), e);
                continue;
            }
            if (result != null) {
                next.item(result, timestamp);
            }
        }
    }

    @Override
    public void resume() throws Exception {
        emitPairs();
        windows.resume();
    }

    @Override
    public void watermark(long watermarkMillis) throws Exception {
        windows.watermark(watermarkMillis);
    }

    @Override
    public void end() throws Exception {
        windows.end();
    }

    @Override
    public @Nullable Stateful state() {
        return windows.state();
    }

    @Override
    public void open() throws Exception {
        windows.open();
    }
}
