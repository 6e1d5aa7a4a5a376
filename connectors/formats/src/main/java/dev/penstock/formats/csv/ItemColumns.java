package dev.penstock.formats.csv;

import dev.penstock.codec.RowType;
import dev.penstock.formats.text.BadCell;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the values of a sink's columns from records, plain classes, maps and map entries. */
final class ItemColumns {
    private static final List<String> ENTRY = List.of("key", "value");

    private final List<String> names;
    private final boolean chosen;
    private @Nullable RowType<Object> rowType;
    private @Nullable Class<?> lastClass;
    private int[] fieldsByColumn = {};

    /** If the user has {@code chosen} the columns, items may have more. Otherwise no value may be left out. */
    ItemColumns(List<String> names, boolean chosen) {
        this.names = names;
        this.chosen = chosen;
    }

    /** The names of an item's own columns. Those of a map without an order are sorted, to be the same in every run. */
    static List<String> namesOf(Object item) {
        if (item instanceof Map<?, ?> map) {
            Stream<String> keys = map.keySet().stream().map(String::valueOf);
            return (map instanceof LinkedHashMap || map instanceof SortedMap ? keys : keys.sorted()).toList();
        }
        return item instanceof Map.Entry
                ? ENTRY
                : RowType.of(item.getClass()).columns().stream()
                        .map(RowType.Column::name)
                        .toList();
    }

    List<String> names() {
        return names;
    }

    @Nullable
    Object[] valuesOf(Object item) {
        if (item instanceof Map<?, ?> map) {
            return valuesOfMap(map);
        } else if (item instanceof Map.Entry<?, ?> entry) {
            if (names.size() != 2) {
                throw new IllegalArgumentException("a map entry has two columns, but the sink has " + names);
            }
            return new Object[] {entry.getKey(), entry.getValue()};
        }
        RowType<Object> type = rowType != null && item.getClass() == lastClass ? rowType : describe(item);
        @Nullable Object[] values = new Object[names.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = type.get(item, fieldsByColumn[i]);
        }
        return values;
    }

    private @Nullable Object[] valuesOfMap(Map<?, ?> map) {
        @Nullable Object[] values = new Object[names.size()];
        int column = 0;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            String name = String.valueOf(entry.getKey());
            column = column < values.length && names.get(column).equals(name) ? column : names.indexOf(name);
            if (column >= 0) {
                values[column] = entry.getValue();
            } else if (!chosen) {
                throw mismatch(map);
            }
            column++;
        }
        return values;
    }

    @SuppressWarnings("unchecked")
    private RowType<Object> describe(Object item) {
        RowType<Object> type = RowType.of((Class<Object>) item.getClass());
        int[] columnsByField = type.find(names);
        List<Integer> columns = Arrays.stream(columnsByField).boxed().toList();
        int[] fields = IntStream.range(0, names.size()).map(columns::indexOf).toArray();
        if (Arrays.stream(fields).anyMatch(field -> field < 0) || (!chosen && columns.contains(-1))) {
            throw mismatch(item);
        }
        fieldsByColumn = fields;
        lastClass = item.getClass();
        rowType = type;
        return type;
    }

    private IllegalArgumentException mismatch(Object item) {
        return new IllegalArgumentException(
                "the item has the columns " + BadCell.shorten(namesOf(item).toString(), 500)
                        + ", but the file has " + BadCell.shorten(names.toString(), 500) + "."
                        + (chosen ? "" : " Give the sink the list of columns to write."));
    }
}
