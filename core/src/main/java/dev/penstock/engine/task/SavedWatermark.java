package dev.penstock.engine.task;

import dev.penstock.codec.Decoder;
import dev.penstock.operator.Operator;
import dev.penstock.operator.Routing;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.plan.Link;
import dev.penstock.planner.PlannedStage;

/**
 * The watermark of a stateful stage in a checkpoint. Sources come back with the times of their splits, which can lie
 * behind it after idleness; without it, windows would open again that have fired.
 */
final class SavedWatermark {
    private static final String TABLE = "watermark";

    private SavedWatermark() {}

    /**
     * Whether all tasks of a stage hear from the same senders, and so share one time. Where each has senders of its own,
     * one task's time would make the events of another's slower splits late; such a stage learns its time anew.
     */
    static boolean isKeptFor(PlannedStage stage) {
        for (Link link : stage.node().inputs()) {
            Routing routing = link.routing();
            if (routing.local() || routing.kind() == Routing.Kind.FORWARD || routing.kind() == Routing.Kind.ISOLATED) {
                return false;
            }
        }
        return true;
    }

    static void write(long watermarkMillis, StateWriter out) {
        if (watermarkMillis != Operator.NO_TIME) {
            out.unkeyed(TABLE).writeVarLong(watermarkMillis);
        }
    }

    /** The furthest that any former task had come. Another schedule would have brought them all there. */
    static long read(StateReader in) throws Exception {
        long watermarkMillis = Operator.NO_TIME;
        for (Decoder task : in.unkeyed(TABLE)) {
            watermarkMillis = Math.max(watermarkMillis, in.eventTime(task.readVarLong()));
        }
        return watermarkMillis;
    }
}
