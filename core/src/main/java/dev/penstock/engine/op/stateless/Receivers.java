package dev.penstock.engine.op.stateless;

import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Receiver;
import java.util.List;

/** The plumbing between the operators of a chain. */
public final class Receivers {
    private Receivers() {}

    /** One receiver that feeds all of a list, in order. */
    public static Receiver all(List<Receiver> receivers) {
        if (receivers.size() < 2) {
            return receivers.isEmpty() ? Nowhere.INSTANCE : receivers.get(0);
        }
        int half = receivers.size() / 2;
        Receiver first = all(receivers.subList(0, half));
        return ClassCopies.instantiate(
                Receiver.class, FanOut.class, first, all(receivers.subList(half, receivers.size())));
    }

    /** Feeds a receiver from batches. */
    public static BatchReceiver unbatching(Receiver receiver, Flow flow) {
        return ClassCopies.instantiate(BatchReceiver.class, Unbatcher.class, receiver, flow);
    }

    private enum Nowhere implements Receiver {
        INSTANCE;

        @Override
        public void item(Object item, long timestamp) {}
    }
}
