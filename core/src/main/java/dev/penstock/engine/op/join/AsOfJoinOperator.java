package dev.penstock.engine.op.join;

import dev.penstock.engine.store.Timeline;
import dev.penstock.operator.OperatorContext;

/** Holds a left item until the watermark has passed it, and then pairs it with the version that was current at its time. */
final class AsOfJoinOperator extends StreamJoinOperator {
    private final boolean outer;

    AsOfJoinOperator(StreamJoinStep.AsOf step, OperatorContext context) {
        super(step, false, context);
        this.outer = step.outer();
    }

    /** A version behind the watermark may still be the latest, and without it every item to come would get a stale one. */
    @Override
    boolean canBeLate(int ordinal) {
        return ordinal == LEFT;
    }

    @Override
    void add(Sides sides, int ordinal, Object item, long time) {
        (ordinal == LEFT ? sides.left : sides.right).add(time, item);
    }

    @Override
    long dueMillis(Sides sides) {
        Timeline.Node left = sides.left.first();
        return Math.min(left == null ? NEVER : left.time() + 1, supersededMillis(sides));
    }

    @Override
    boolean emitsOnRetiring() {
        return true;
    }

    /** When the oldest version stops being current. */
    private static long supersededMillis(Sides sides) {
        Timeline.Node second = sides.right.second();
        return second == null ? NEVER : second.time();
    }

    @Override
    void retire(Sides sides) {
        Timeline.Node left = sides.left.first();
        if (left != null && left.time() < watermarkMillis) {
            sides.left.removeFirst();
            Timeline.Node version = sides.right.floor(left.time());
            if (version != null || outer) {
                emit(left.value(), version == null ? null : version.value(), left.time());
            }
        } else if (supersededMillis(sides) <= watermarkMillis) {
            sides.right.removeFirst();
        }
    }
}
