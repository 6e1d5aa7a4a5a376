package dev.penstock.engine.state;

import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpec.Kind;
import java.util.Locale;

/** One named state of a task, and where each {@link KeyState} keeps it. */
final class Column {
    final int index;
    final Kind kind;

    /** What the state's contents mean. It may be used, and restored, only under the same description. */
    final String description;

    /** The spec that it was last asked for by. After a restore it is the stored one, which has no aggregate. */
    StateSpec<?> spec;

    Column(int index, StateSpec<?> spec, String description) {
        this.index = index;
        this.kind = spec.kind();
        this.description = description;
        this.spec = spec;
    }

    static String describe(StateSpec<?> spec) {
        return spec.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ')
                + (spec.aggregate() == null ? "" : " (" + spec.aggregate().name() + ")")
                + (spec.ttlMillis() == 0 ? " state without a TTL" : " state with a TTL");
    }

    /** Whether a key holds the value itself, with no {@link Cell} around it. */
    boolean isBare() {
        return kind == Kind.VALUE && spec.ttlMillis() == 0;
    }

    Cell newCell() {
        return switch (kind) {
            case VALUE, COMBINING -> new Single(kind == Kind.COMBINING);
            case SET, MAP, BAG -> new Entries(kind != Kind.BAG);
            case ORDERED_LIST -> new SortedCell();
        };
    }
}
