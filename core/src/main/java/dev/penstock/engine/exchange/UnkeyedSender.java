package dev.penstock.engine.exchange;

import static java.util.Objects.requireNonNull;

import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Routing;

/** Routes items by anything but a key. */
final class UnkeyedSender extends Sender {
    private final Routing routing;
    private final OperatorContext context;
    private int turn;

    UnkeyedSender(Routing routing, Outlet outlet, OperatorContext context) {
        super(outlet);
        this.routing = routing;
        this.context = context;
        this.turn = context.index() % outlet.receivers();
    }

    @Override
    public void item(Object item, long timestamp) {
        Routing.Kind kind = routing.kind();
        if (kind == Routing.Kind.FORWARD || kind == Routing.Kind.TO_ONE) {
            outlet.send(0, item, timestamp);
        } else if (kind == Routing.Kind.CUSTOM) {
            sendToChosen(item, timestamp);
        } else if (kind == Routing.Kind.BROADCAST) {
            for (int receiver = 0; receiver < outlet.receivers(); receiver++) {
                outlet.send(receiver, item, timestamp);
            }
        } else {
            turn = turn + 1 == outlet.receivers() ? 0 : turn + 1;
            outlet.send(turn, item, timestamp);
        }
    }

    private void sendToChosen(Object item, long timestamp) {
        int receiver;
        try {
            receiver = requireNonNull(routing.chooser()).choose(item, outlet.receivers());
            if (receiver < 0 || receiver >= outlet.receivers()) {
                throw new IndexOutOfBoundsException(
                        "The partitioner chose " + receiver + ", which is not from 0 to " + (outlet.receivers() - 1));
            }
        } catch (Throwable e) {
            context.failed(item, e);
            return;
        }
        outlet.send(receiver, item, timestamp);
    }
}
