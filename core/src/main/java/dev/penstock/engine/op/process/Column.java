package dev.penstock.engine.op.process;

import dev.penstock.codec.key.KeyTypes;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpec.Kind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One named state of a task, and where each {@link KeyState} keeps it. */
final class Column {
    private static final int ELEMENTS_NOTED = 16;

    final int index;
    final Kind kind;

    /** What the state's contents mean. It may be used, and restored, only under the same description. */
    final String description;

    /** The spec that it was last asked for by. After a restore it is the stored one, which has no aggregate. */
    StateSpec<?> spec;

    /** The types in the elements or keys that a set or map was restored with, while new ones are worth checking. */
    private @Nullable KeyTypes savedTypes;

    private int checksLeft = KeyTypes.CHECKED_KEYS;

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

    /** Notes the types in the first elements of a set or keys of a map that has just been restored. */
    void noteSaved(Entries entries) {
        for (int at = 0; kind != Kind.BAG && at < Math.min(entries.length, ELEMENTS_NOTED); at++) {
            savedTypes = savedTypes == null ? new KeyTypes() : savedTypes;
            savedTypes.add(entries.element(at));
        }
    }

    /** Fails if an element would miss its saved equal because its type has changed. */
    void checkType(Object element) {
        if (savedTypes != null) {
            savedTypes.check(element);
            savedTypes = --checksLeft == 0 ? null : savedTypes;
        }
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
