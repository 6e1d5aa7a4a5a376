package dev.penstock.engine.op.join;

import dev.penstock.engine.store.Timeline;
import dev.penstock.operator.OperatorContext;
import org.jspecify.annotations.Nullable;

/** Emits a pair when its second item arrives, and a left item alone once no partner can come. */
final class IntervalJoinOperator extends StreamJoinOperator {
    private final long fromMillis;
    private final long toMillis;
    private final boolean outer;

    /** The partners that the last item has yet to be paired with. */
    private Timeline.@Nullable Cursor partners;

    /** That item, as its side stores it, and its time. */
    private Object arrival = this;

    private long arrivalMillis;
    private boolean arrivalIsLeft;

    IntervalJoinOperator(StreamJoinStep.Interval step, OperatorContext context) {
        super(step, step.outer(), context);
        this.fromMillis = step.fromMillis();
        this.toMillis = step.toMillis();
        this.outer = step.outer();
    }

    @Override
    boolean canBeLate(int ordinal) {
        return true;
    }

    @Override
    void add(Sides sides, int ordinal, Object item, long time) {
        arrivalIsLeft = ordinal == LEFT;
        arrival = arrivalIsLeft && outer ? new Sides.Waiting(item, false) : item;
        arrivalMillis = time;
        (arrivalIsLeft ? sides.left : sides.right).add(time, arrival);
        Timeline others = arrivalIsLeft ? sides.right : sides.left;
        if (!others.isEmpty()) {
            partners = arrivalIsLeft
                    ? others.between(time + fromMillis, time + toMillis)
                    : others.between(time - toMillis, time - fromMillis);
        }
    }

    @Override
    boolean emitPending() {
        while (partners != null && !flow.isExhausted()) {
            Timeline.Node partner = partners.next();
            if (partner == null) {
                partners = null;
            } else {
                flow.take();
                Object left = arrivalIsLeft ? arrival : partner.value();
                if (outer) {
                    ((Sides.Waiting) left).matched = true;
                }
                Object right = arrivalIsLeft ? partner.value() : arrival;
                emit(Sides.Waiting.itemOf(left), right, Math.max(arrivalMillis, partner.time()));
            }
        }
        return partners == null;
    }

    @Override
    long dueMillis(Sides sides) {
        Timeline.Node left = sides.left.first();
        Timeline.Node right = sides.right.first();
        long leftMillis = left == null ? NEVER : left.time() + toMillis + 1;
        return Math.min(
                outer ? leftMillis : roundedUp(leftMillis),
                right == null ? NEVER : roundedUp(right.time() - fromMillis + 1));
    }

    /** Items that go without a result may stay a little longer, so that many share a time and their deadlines are cheap. */
    private long roundedUp(long millis) {
        return millis | (Long.highestOneBit((toMillis - fromMillis) / 16 + 1) - 1);
    }

    @Override
    boolean emitsOnRetiring() {
        return outer;
    }

    @Override
    void retire(Sides sides) {
        sides.right.remove(Long.MIN_VALUE, watermarkMillis + fromMillis - 1);
        Timeline.Node first = sides.left.first();
        if (!outer) {
            sides.left.remove(Long.MIN_VALUE, watermarkMillis - toMillis - 1);
        } else if (first != null && first.time() + toMillis < watermarkMillis) {
            sides.left.removeFirst();
            Sides.Waiting left = (Sides.Waiting) first.value();
            if (!left.matched) {
                emit(left.item, null, first.time());
            }
        }
    }

    /** A left item that stays alone keeps its own time, so time downstream waits while it may find a partner. */
    @Override
    public long outputWatermark(long inputWatermarkMillis) {
        return outer && inputWatermarkMillis != NO_TIME
                ? inputWatermarkMillis - Math.max(0, toMillis)
                : inputWatermarkMillis;
    }
}
