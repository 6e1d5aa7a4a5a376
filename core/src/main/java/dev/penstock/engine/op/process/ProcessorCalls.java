package dev.penstock.engine.op.process;

import dev.penstock.operator.OperatorContext;
import dev.penstock.state.KeyedProcessor;
import org.jspecify.annotations.Nullable;

/** Template: the one {@link Calls}. Each callback is made right where the processor is called, so it need not be allocated. */
final class ProcessorCalls implements Calls {
    private final KeyedProcessor<@Nullable Object, Object, Object> processor;
    private final Scope scope;
    private final OperatorContext context;

    ProcessorCalls(KeyedProcessor<@Nullable Object, Object, Object> processor, Scope scope, OperatorContext context) {
        this.processor = processor;
        this.scope = scope;
        this.context = context;
    }

    @Override
    public boolean process(KeyState state, Object item, long timestamp) {
        Callback callback = new Callback(scope, state, timestamp);
        boolean succeeded = true;
        scope.hasNewDeadline = false;
        try {
            processor.process(item, callback);
        } catch (Throwable e) {
            succeeded = false;
            context.failed(item, e);
        }
        callback.returned = true;
        scope.changed = callback.changed;
        return succeeded;
    }

    @Override
    public void onTimer(KeyState state, long time, long timestamp) {
        Callback callback = new Callback(scope, state, timestamp);
        try {
            processor.onTimer(time, callback);
        } catch (Throwable e) {
            failed(e);
        }
        callback.returned = true;
    }

    @Override
    public void onProcessingTimer(KeyState state, long time, long timestamp) {
        Callback callback = new Callback(scope, state, timestamp);
        try {
            processor.onProcessingTimer(time, callback);
        } catch (Throwable e) {
            failed(e);
        }
        callback.returned = true;
    }

    @Override
    public void onWindowEnd(KeyState state, long timestamp) {
        Callback callback = new Callback(scope, state, timestamp);
        try {
            processor.onWindowEnd(callback);
        } catch (Throwable e) {
            failed(e);
        }
        callback.returned = true;
    }

    private void failed(Throwable cause) {
        context.failed(scope.keyed ? scope.key.get() : "a window", cause);
    }
}
