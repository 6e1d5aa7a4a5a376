package dev.penstock.engine.op.stateless;

import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps asynchronous calls in flight and emits their results in the order of their items. A watermark waits for the calls
 * that came before it, and for no others.
 */
final class AsyncMapOperator implements Operator, Receiver {
    private final StatelessStep.MapAsync step;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final int limit;
    private final @Nullable ServiceLease lease;
    private final ArrayDeque<Call> calls = new ArrayDeque<>();
    private final Backlog backlog;
    private final ArrayDeque<Mark> marks = new ArrayDeque<>();
    private Object service = this;
    private long itemsDone;
    private long releasedMillis = NO_TIME;

    /** A watermark that may pass once this many items are done. */
    private record Mark(long items, long watermarkMillis) {}

    private final class Call implements BiConsumer<@Nullable Object, @Nullable Throwable> {
        final Object item;
        final long timestamp;
        final long deadlineMillis = context.clock().millis() + step.timeoutMillis();

        final CompletionStage<?> stage;

        @Nullable
        Object result;

        @Nullable
        Throwable error;

        volatile boolean done;

        Call(Object item, long timestamp, CompletionStage<?> stage) {
            this.stage = stage;
            this.item = item;
            this.timestamp = timestamp;
        }

        @Override
        public void accept(@Nullable Object result, @Nullable Throwable error) {
            this.result = result;
            this.error = error instanceof CompletionException && error.getCause() != null ? error.getCause() : error;
            done = true;
            context.wake();
        }

        void cancel() {
            if (stage instanceof Future<?> future) {
                try {
                    future.cancel(true);
                } catch (UnsupportedOperationException e) {
                    // A minimal CompletionStage is a Future in name only; its result is ignored.
                }
            }
        }
    }

    AsyncMapOperator(StatelessStep.MapAsync step, Receiver next, OperatorContext context) {
        this.step = step;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
        this.limit = (int) Math.max(1, ((long) step.maxInFlight() + context.index()) / context.parallelism());
        this.lease = step.service() == null ? null : new ServiceLease(step.service(), context);
        this.backlog = new Backlog(flow);
    }

    @Override
    public void open() throws Exception {
        if (lease != null) {
            service = lease.acquire();
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The call records the outcome.
    public void item(Object item, long timestamp) {
        if (calls.size() == limit) {
            backlog.add(item, timestamp);
            return;
        }
        CompletionStage<?> stage;
        try {
            stage = step.function().apply(service, item);
        } catch (Throwable e) {
            stage = CompletableFuture.failedFuture(e);
        }
        if (calls.isEmpty() && hasResult(stage)) {
            Object result = stage == null ? null : ((CompletableFuture<?>) stage).join();
            if (result != null) {
                next.item(result, timestamp);
            }
            itemsDone++;
            return;
        }
        Call call = new Call(item, timestamp, stage == null ? CompletableFuture.completedFuture(null) : stage);
        calls.add(call);
        call.stage.whenComplete(call);
        stopIfFull();
    }

    /** An answer from a cache needs no clock and no waking. Subclasses, such as minimal stages, may refuse to be asked. */
    private static boolean hasResult(@Nullable CompletionStage<?> stage) {
        return stage == null
                || (stage instanceof CompletableFuture<?> future
                        && future.getClass() == CompletableFuture.class
                        && future.isDone()
                        && !future.isCompletedExceptionally());
    }

    @Override
    public void resume() {
        long nowMillis = calls.isEmpty() ? 0 : context.clock().millis();
        while (!calls.isEmpty()
                && (calls.getFirst().done || calls.getFirst().deadlineMillis <= nowMillis)
                && flow.take()) {
            emit(calls.getFirst());
            calls.removeFirst();
            itemsDone++;
        }
        stopIfFull();
        backlog.drainTo(this);
    }

    private void stopIfFull() {
        if (calls.size() == limit) {
            flow.stop();
        }
    }

    private void emit(Call call) {
        if (!call.done) {
            call.cancel();
            context.failed(call.item, new TimeoutException("No answer in " + step.timeoutMillis() + " ms"));
        } else if (call.error != null) {
            context.failed(call.item, call.error);
        } else if (call.result != null) {
            next.item(call.result, call.timestamp);
        }
    }

    @Override
    public void watermark(long watermarkMillis) {
        long items = itemsDone + calls.size() + backlog.size();
        if (!marks.isEmpty() && marks.getLast().items == items) {
            marks.removeLast();
        }
        marks.add(new Mark(items, watermarkMillis));
    }

    @Override
    public long outputWatermark(long inputWatermarkMillis) {
        while (!marks.isEmpty() && marks.getFirst().items <= itemsDone) {
            releasedMillis = marks.removeFirst().watermarkMillis;
        }
        return releasedMillis;
    }

    @Override
    public boolean owesOutput() {
        return !calls.isEmpty();
    }

    @Override
    public void afterStep(boolean inputPaused) {
        if (!calls.isEmpty() && !calls.getFirst().done) {
            flow.wakeIn(Math.max(
                    1, calls.getFirst().deadlineMillis - context.clock().millis()));
        }
    }

    @Override
    public void close() throws Exception {
        calls.forEach(Call::cancel);
        if (lease != null) {
            lease.release();
        }
    }
}
