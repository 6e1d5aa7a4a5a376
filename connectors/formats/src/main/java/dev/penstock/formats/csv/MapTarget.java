package dev.penstock.formats.csv;

import dev.penstock.formats.text.BadCell;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a map of texts from each row. */
public record MapTarget() implements Target<Map<String, String>> {
    @Override
    public void check(CsvOptions options) {
        if (!options.parsersByField.isEmpty() || !options.optionalFields.isEmpty()) {
            throw new IllegalArgumentException(
                    "Csv.rows has no fields, so parser and optional do not apply. Use Csv.source with a class.");
        }
    }

    @Override
    public boolean isNamedBy(List<String> names, CsvOptions options) {
        return false;
    }

    @Override
    public Binder<Map<String, String>> bind(Layout layout, CsvOptions options, Sample sample) {
        Set<String> distinct = new LinkedHashSet<>();
        for (String name : layout.names()) {
            if (!distinct.add(name.isBlank() ? "column " + (distinct.size() + 1) : name)) {
                throw new IllegalArgumentException("two columns are named \"" + BadCell.shorten(name)
                        + "\". Name the columns yourself with columns(...), and skip the header with skipRows("
                        + layout.rowsAboveData() + ").");
            }
        }
        String[] names = distinct.toArray(String[]::new);
        Set<String> nullValues = options.nullValues;
        return cells -> {
            Map<String, String> row = new LinkedHashMap<>(names.length * 4 / 3 + 1);
            for (int i = 0; i < names.length; i++) {
                row.put(names[i], !nullValues.isEmpty() && nullValues.contains(cells.get(i)) ? "" : cells.get(i));
            }
            return row;
        };
    }
}
