package dev.penstock.engine.exchange;

import dev.penstock.codec.key.KeyTypes;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a task from its channels, which take turns by the batch. A channel that has delivered a barrier is left alone until
 * all have, so the barrier cuts all inputs at once.
 */
public final class Inbox implements Intake {
    /**
     * A channel, and the input of the head operator that it belongs to.
     *
     * @param holdsTime false if time means nothing on that input, as on the table of a lookup, and so must not wait for it
     */
    public record Input(Channel channel, int ordinal, boolean holdsTime) {}

    private final List<Input> inputs;
    private final BatchReceiver head;
    private final Flow flow;
    private final WatermarkMerger time;

    /** The time of each ordinal by itself, if there are several. */
    private final Map<Integer, WatermarkMerger> timeOfOrdinal = new HashMap<>();

    private final BitSet ended = new BitSet();
    private final BitSet atBarrier = new BitSet();
    private @Nullable Barrier barrier;
    private @Nullable Batch batch;
    private @Nullable KeyTypeCheck keyTypes;
    private int current;

    /** The ordinal whose end the head has yet to be told of, or -1. */
    private int endedOrdinal = -1;

    /** Creates the inbox of a task. */
    public Inbox(List<Input> inputs, BatchReceiver head, Flow flow) {
        this.inputs = inputs;
        this.head = head;
        this.flow = flow;
        this.time = new WatermarkMerger(inputs.size());
        boolean hasSeveralOrdinals = false;
        for (int i = 0; i < inputs.size(); i++) {
            hasSeveralOrdinals |= inputs.get(i).ordinal() != inputs.get(0).ordinal();
            if (!inputs.get(i).holdsTime()) {
                time.ignore(i);
            }
        }
        for (Input input : hasSeveralOrdinals ? inputs : List.<Input>of()) {
            timeOfOrdinal.computeIfAbsent(input.ordinal(), this::mergerOf);
        }
    }

    private WatermarkMerger mergerOf(int ordinal) {
        WatermarkMerger merger = new WatermarkMerger(inputs.size());
        for (int i = 0; i < inputs.size(); i++) {
            if (inputs.get(i).ordinal() != ordinal) {
                merger.ignore(i);
            }
        }
        return merger;
    }

    /** Records where the current channel stands. */
    private void updateTime(long watermarkMillis, boolean isSilent) {
        time.update(current, watermarkMillis, isSilent);
        int ordinal = inputs.get(current).ordinal();
        WatermarkMerger own = timeOfOrdinal.get(ordinal);
        if (own != null) {
            long before = own.watermarkMillis();
            own.update(current, watermarkMillis, isSilent);
            if (own.watermarkMillis() > before) {
                head.inputWatermark(ordinal, own.watermarkMillis());
            }
        }
    }

    /** Has the keys that arrive checked against those that the head was restored with, if any. */
    public Inbox checking(@Nullable KeyTypes saved) {
        keyTypes = saved == null || saved.isEmpty() ? null : new KeyTypeCheck(saved);
        return this;
    }

    @Override
    public boolean feed() throws Exception {
        if (endedOrdinal >= 0) {
            head.endInput(endedOrdinal);
            endedOrdinal = -1;
            return true;
        }
        if (batch == null) {
            return pollNext();
        }
        if (batch.hasNext()) {
            head.consume(inputs.get(current).ordinal(), batch);
        }
        if (!batch.hasNext()) {
            finish(batch);
            batch = null;
            flow.take();
        }
        return true;
    }

    private boolean pollNext() {
        for (int tries = 0; tries < inputs.size(); tries++) {
            current = current + 1 == inputs.size() ? 0 : current + 1;
            Input input = inputs.get(current);
            batch = atBarrier.get(current) || !head.accepts(input.ordinal())
                    ? null
                    : input.channel().poll();
            if (batch != null) {
                if (keyTypes != null && timeOfOrdinal.isEmpty()) {
                    keyTypes.check(batch);
                }
                flow.hear(batch.doubt);
                if (!batch.idle && time.isSilent(current) && !ended.get(current)) {
                    updateTime(Operator.NO_TIME, false);
                }
                return true;
            }
        }
        return false;
    }

    private void finish(Batch done) {
        if (keyTypes != null && !timeOfOrdinal.isEmpty()) {
            keyTypes.check(done); // Only now, since a join can tell better what is wrong if its sides differ.
        }
        if (done.last) {
            ended.set(current);
            int ordinal = inputs.get(current).ordinal();
            endedOrdinal = hasEnded(ordinal) ? ordinal : -1;
        }
        updateTime(done.watermarkMillis, done.idle || ended.get(current));
        if (done.barrier != null) {
            barrier = done.barrier;
            atBarrier.set(current);
            head.barrierArrived();
        }
    }

    private boolean hasEnded(int ordinal) {
        for (int open = ended.nextClearBit(0); open < inputs.size(); open = ended.nextClearBit(open + 1)) {
            if (inputs.get(open).ordinal() == ordinal) {
                return false;
            }
        }
        return true;
    }

    @Override
    public long watermarkMillis() {
        return time.watermarkMillis();
    }

    @Override
    public boolean isIdle() {
        return time.areAllSilent() && ended.cardinality() < inputs.size();
    }

    @Override
    public boolean isEnded() {
        return endedOrdinal < 0 && ended.cardinality() == inputs.size();
    }

    @Override
    public @Nullable Barrier barrier() {
        return barrier != null && atBarrier.cardinality() == inputs.size() ? barrier : null;
    }

    @Override
    public void passBarrier() {
        barrier = null;
        atBarrier.clear();
    }
}
