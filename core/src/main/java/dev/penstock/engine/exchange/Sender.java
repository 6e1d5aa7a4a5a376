package dev.penstock.engine.exchange;

import dev.penstock.engine.table.KeyExtractor;
import dev.penstock.function.Fn;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Routing;

/** The operator at the end of a chain that feeds an exchange. Subclasses route the items, and may fold them first. */
public abstract class Sender implements Operator, Receiver {
    protected final Outlet outlet;

    protected Sender(Outlet outlet) {
        this.outlet = outlet;
    }

    /** Makes the sender that routes items as they are. */
    public static Sender of(Routing routing, Outlet outlet, OperatorContext context) {
        Fn<Object, ?> key = routing.function();
        return key != null
                ? ClassCopies.instantiate(Sender.class, KeyedSender.class, KeyExtractor.of(key), outlet, context)
                : new UnkeyedSender(routing, outlet, context);
    }

    /** Sends on whatever has been folded. Called before a barrier, the end and idleness. */
    protected void flush() {}

    @Override
    public final void resume() {
        outlet.retry();
    }

    @Override
    public void watermark(long watermarkMillis) {
        outlet.watermark(watermarkMillis);
    }

    /** Tells the receivers that time should go on without this task, or no longer should. */
    public void idle(boolean idle) {
        flush();
        outlet.idle(idle);
    }

    /** Sends a barrier behind everything so far. */
    public final void barrier(Barrier barrier) {
        flush();
        outlet.signal(barrier, false);
    }

    @Override
    public final void end() {
        flush();
        outlet.signal(null, true);
    }

    @Override
    public final void afterStep(boolean inputPaused) {
        outlet.sealAll();
    }
}
