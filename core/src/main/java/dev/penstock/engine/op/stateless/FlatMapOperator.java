package dev.penstock.engine.op.stateless;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.Fn;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Template: emits the elements of a function's result, and pauses between them when there is no room. */
final class FlatMapOperator implements Operator, Receiver {
    private final Fn<Object, ? extends Iterable<?>> function;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Backlog backlog;
    private @Nullable Iterator<?> cursor;
    private @Nullable Object cursorItem;
    private long cursorTimestamp;
    private boolean resuming;

    FlatMapOperator(Fn<Object, ? extends Iterable<?>> function, Receiver next, OperatorContext context) {
        this.function = function;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
        this.backlog = new Backlog(flow);
    }

    @Override
    public void item(Object item, long timestamp) {
        if (cursor != null) {
            backlog.add(item, timestamp);
            return;
        }
        Iterator<?> elements;
        try {
            Iterable<?> result = function.apply(item);
            if (result == null) {
                return;
            }
            elements = result.iterator();
        } catch (Throwable e) {
            ColdPath.report(context::failed, item, e);
            return;
        }
        emit(elements, item, timestamp);
    }

    private void emit(Iterator<?> elements, Object item, long timestamp) {
        while (true) {
            Object element;
            try {
                if (!elements.hasNext()) {
                    return;
                }
                if (!flow.take()) {
                    break;
                }
                element = elements.next();
            } catch (Throwable e) {
                ColdPath.report(context::failed, item, e);
                return;
            }
            if (element != null) {
                next.item(element, timestamp);
            }
        }
        cursor = elements;
        cursorItem = item;
        cursorTimestamp = timestamp;
    }

    @Override
    public void resume() {
        resuming = true;
        Iterator<?> elements = cursor;
        if (elements != null) {
            Object item = requireNonNull(cursorItem);
            cursor = null;
            cursorItem = null;

            emit(elements, item, cursorTimestamp);
        }
        backlog.drainTo(this);
        resuming = false;
    }

    @Override
    public long outputWatermark(long inputWatermarkMillis) {
        return resuming || cursor != null || backlog.size() > 0 ? NO_TIME : inputWatermarkMillis;
    }
}
