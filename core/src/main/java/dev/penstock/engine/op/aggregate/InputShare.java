package dev.penstock.engine.op.aggregate;

import dev.penstock.operator.Routing;
import java.util.List;

/** Which items an instance that folds has been given, and so what becomes of its accumulators at another parallelism. */
enum InputShare {
    /** All items of some keys, and the keys are those of its accumulators: each goes to its new owner. */
    OWN_KEYS,
    /** Items that any instance might have got: a surplus instance emits what it has, as if its input had ended. */
    ANY,
    /** Every item: a new instance starts as a copy. */
    EVERYTHING,
    /** Every item if it is the first, and else none: a surplus instance is dropped. */
    FIRST,
    /** A share that cannot be divided anew, so the parallelism must stay. */
    FIXED;

    /** What a vertex's edges promise. {@link #OWN_KEYS} holds only as long as the edges' keys prove to be its own. */
    static InputShare of(List<Routing> edges, boolean keyed, int members) {
        InputShare all = of(edges.get(0), keyed, members);
        for (Routing edge : edges) {
            all = of(edge, keyed, members) == all ? all : FIXED;
        }
        return all;
    }

    private static InputShare of(Routing routing, boolean keyed, int members) {
        if (routing.local() && members > 1) {
            return routing.kind() == Routing.Kind.BROADCAST ? FIXED : ANY;
        }
        return switch (routing.kind()) {
            case BY_KEY, SAME_KEY -> keyed ? OWN_KEYS : FIXED;
            case FORWARD, ROUND_ROBIN -> ANY;
            case BROADCAST -> EVERYTHING;
            case TO_ONE -> FIRST;
            case ISOLATED, CUSTOM -> FIXED;
        };
    }
}
