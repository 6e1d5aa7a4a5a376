package dev.penstock.engine.op.join;

import dev.penstock.engine.table.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a join's table holds for a key with more than one item. One item is held as itself. */
record Several(List<Object> items) {
    /** Adds an item to those of a row. */
    static void add(Rows rows, int slot, Object item) {
        Object present = rows.value(slot);
        if (present == null) {
            rows.setValue(slot, item);
        } else if (present instanceof Several several) {
            several.items.add(item);
        } else {
            List<Object> items = new ArrayList<>(4);
            items.add(present);
            items.add(item);
            rows.setValue(slot, new Several(items));
        }
    }

    static List<Object> itemsOf(@Nullable Object value) {
        return value instanceof Several several ? several.items : value == null ? List.of() : List.of(value);
    }
}
