package dev.penstock.engine.task;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.table.Keying;
import dev.penstock.function.Fn;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.ItemQueue;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import dev.penstock.plan.Link;
import dev.penstock.planner.PlannedStage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shows an operator its inputs in the order of their priorities.
 *
 * <p>An input whose turn has not come is left in its channels, so that its senders pause. It is read into a queue instead
 * if pausing them could stall the input that it waits for, and for as long as a barrier is stuck behind its items. Its
 * end, and all watermarks, wait until the queue has been replayed.
 */
public final class PriorityInputs implements BatchReceiver, Stateful {
    private static final int REPLAY_ITEMS = 256;

    private final BatchReceiver operator;
    private final Stateful state;
    private final Flow flow;
    private final List<Input> inputs = new ArrayList<>();

    /** The priority of the inputs whose turn it is. */
    private int turn;

    private boolean barrierWaits;
    private long arrivedMillis = NO_TIME;
    private long releasedMillis = NO_TIME;

    private static final class Input implements Receiver {
        final Link link;
        final boolean mustBuffer;
        final ItemQueue queue;
        final @Nullable Keying keying;

        /** Items that have left the queue, and that the operator has yet to take. */
        Batch replay = new Batch(0, 0, false, false);

        boolean ended;
        boolean completed;

        Input(Link link, boolean mustBuffer, OperatorContext context) {
            Fn<Object, ?> key = link.routing().function();
            this.link = link;
            this.mustBuffer = mustBuffer;
            this.queue = context.newQueue("input " + link.ordinal());
            this.keying = key == null ? null : Keying.of(key, context);
        }

        boolean hasItems() {
            return replay.hasNext() || !queue.isEmpty();
        }

        Batch nextReplay() {
            if (!replay.hasNext()) {
                replay = new Batch(0, REPLAY_ITEMS, true, false);
                while (replay.size < REPLAY_ITEMS && !queue.isEmpty()) {
                    queue.removeTo(this);
                }
                replay = keying == null ? replay : keying.take(replay);
            }
            return replay;
        }

        @Override
        public void item(Object item, long timestamp) {
            replay.timestamps[replay.size] = timestamp;
            replay.items[replay.size++] = item;
        }
    }

    /** Wraps the operator of a stage whose priorities differ, and which has one link for each ordinal, in order. */
    public PriorityInputs(Operator operator, PlannedStage stage, OperatorContext context) {
        this.operator = (BatchReceiver) operator;
        this.state = requireNonNull(operator.state());
        this.flow = context.flow();
        for (Link link : stage.node().inputs()) {
            inputs.add(new Input(link, stage.priorities().mustBuffer().contains(link.ordinal()), context));
        }
        nextTurn();
    }

    private void nextTurn() {
        turn = Integer.MAX_VALUE;
        for (Input input : inputs) {
            turn = input.completed ? turn : Math.min(turn, input.link.priority());
        }
    }

    @Override
    public boolean accepts(int ordinal) {
        Input input = inputs.get(ordinal);
        return input.link.priority() <= turn || input.mustBuffer || barrierWaits;
    }

    @Override
    public void barrierArrived() {
        barrierWaits = true;
    }

    @Override
    public void consume(int ordinal, Batch batch) throws Exception {
        Input input = inputs.get(ordinal);
        if (input.link.priority() <= turn) {
            operator.consume(ordinal, batch);
            return;
        }
        for (; batch.hasNext() && flow.take(); batch.position++) {
            input.queue.add(batch.items[batch.position], batch.timestamp(batch.position));
        }
    }

    @Override
    public void endInput(int ordinal) throws Exception {
        inputs.get(ordinal).ended = true;
        release();
    }

    @Override
    public void watermark(long watermarkMillis) throws Exception {
        arrivedMillis = watermarkMillis;
        release();
    }

    @Override
    public void resume() throws Exception {
        for (Input input : inputs) {
            input.queue.spillIfAsked();
        }
        operator.resume();
        release();
    }

    /** Hands over what has waited and now has its turn. If this leaves room, nothing of that kind is left. */
    private void release() throws Exception {
        for (Input input = due(); input != null && !flow.isExhausted(); input = due()) {
            if (input.hasItems()) {
                operator.consume(input.link.ordinal(), input.nextReplay());
            } else {
                input.completed = true;
                nextTurn();
                operator.endInput(input.link.ordinal());
            }
        }
        if (arrivedMillis > releasedMillis && !flow.isExhausted() && !holdsItems()) {
            releasedMillis = arrivedMillis;
            operator.watermark(releasedMillis);
        }
    }

    private @Nullable Input due() {
        for (Input input : inputs) {
            if (!input.completed && input.link.priority() == turn && (input.ended || input.hasItems())) {
                return input;
            }
        }
        return null;
    }

    private boolean holdsItems() {
        for (Input input : inputs) {
            if (input.hasItems()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public long outputWatermark(long inputWatermarkMillis) {
        return operator.outputWatermark(releasedMillis);
    }

    @Override
    public void open() throws Exception {
        operator.open();
    }

    @Override
    public void beforeBarrier() throws Exception {
        operator.beforeBarrier();
    }

    @Override
    public void end() throws Exception {
        operator.end();
    }

    @Override
    public void snapshot(StateWriter out) throws Exception {
        barrierWaits = false;
        for (Input input : inputs) {
            input.queue.snapshot(out);
        }
        state.snapshot(out);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        for (Input input : inputs) {
            input.queue.restore(in, input.link.routing());
        }
        state.restore(in);
    }

    @Override
    public void close() throws Exception {
        try {
            operator.close();
        } finally {
            for (Input input : inputs) {
                input.queue.close();
            }
        }
    }
}
