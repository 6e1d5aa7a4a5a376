package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.SupplierFn;
import org.jspecify.annotations.Nullable;

/**
 * A processor that handles one item at a time. Override {@link #tryProcess}, and whichever other calls matter.
 *
 * <pre>{@code
 * protected boolean tryProcess(int ordinal, Object line) throws Exception {
 *     return emitFrom(() -> traverseArray(((String) line).split(" ")));
 * }
 * }</pre>
 */
public abstract class AbstractProcessor implements Processor {
    private @Nullable Outbox outbox;
    private @Nullable Traverser<?> unfinished;

    @Override
    public final void init(Outbox outbox, ProcessorContext context) throws Exception {
        this.outbox = outbox;
        init(context);
    }

    /** Acquires what the processor needs. */
    protected void init(ProcessorContext context) throws Exception {}

    @Override
    public void process(int ordinal, Inbox inbox) throws Exception {
        for (Object item = inbox.peek(); item != null && tryProcess(ordinal, item); item = inbox.peek()) {
            inbox.remove();
            if (outbox().isFull()) {
                return;
            }
        }
    }

    /** Handles an item. Returns false to be called with the same item again. */
    protected boolean tryProcess(int ordinal, Object item) throws Exception {
        throw new UnsupportedOperationException(
                getClass().getName() + " has an inbound edge, so it must override tryProcess");
    }

    /** The outbox that the {@code emit} methods add to. */
    protected final Outbox outbox() {
        return requireNonNull(outbox, "A processor has no outbox before init");
    }

    /** Sends an item over every outbound edge. */
    protected final void emit(Object item) {
        outbox().add(item);
    }

    /** Sends an item over one outbound edge. */
    protected final void emit(int ordinal, Object item) {
        outbox().add(ordinal, item);
    }

    /** Emits a traverser's items until the outbox is full. Returns whether it reached the end. */
    protected final boolean emitFromTraverser(Traverser<?> items) throws Exception {
        while (!outbox().isFull()) {
            Object item = items.next();
            if (item == null) {
                return true;
            }
            emit(item);
        }
        return false;
    }

    /**
     * As {@link #emitFromTraverser}, but keeps the traverser from one call to the next: {@code items} is asked only if
     * none is unfinished. Return the result from the call, so that it is repeated until the traverser has ended.
     */
    protected final boolean emitFrom(SupplierFn<? extends Traverser<?>> items) throws Exception {
        Traverser<?> traverser = unfinished != null ? unfinished : items.get();
        unfinished = null;
        if (!emitFromTraverser(traverser)) {
            unfinished = traverser;
        }
        return unfinished == null;
    }
}
