package dev.penstock.formats.csv;

import dev.penstock.codec.RowType;
import dev.penstock.formats.text.BadCell;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a record or plain class from each row. */
public record ClassTarget<T>(Class<T> type) implements Target<T> {
    @Override
    public void check(CsvOptions options) {
        List<String> fields =
                RowType.of(type).columns().stream().map(RowType.Column::name).toList();
        Stream.concat(options.optionalFields.stream(), options.parsersByField.keySet().stream())
                .filter(name -> !fields.contains(name))
                .forEach(name -> {
                    throw new IllegalArgumentException(
                            type.getSimpleName() + " has no field " + name + ". Its fields are " + fields + ".");
                });
    }

    @Override
    public boolean isNamedBy(List<String> names, CsvOptions options) {
        int[] columns = RowType.of(type).find(names);
        return missing(columns, options).isEmpty() && Arrays.stream(columns).anyMatch(column -> column >= 0);
    }

    private List<String> missing(int[] columns, CsvOptions options) {
        return IntStream.range(0, columns.length)
                .filter(field -> columns[field] < 0)
                .mapToObj(field -> RowType.of(type).columns().get(field).name())
                .filter(name -> !options.optionalFields.contains(name))
                .toList();
    }

    @Override
    public Binder<T> bind(Layout layout, CsvOptions options, Sample sample) {
        RowType<T> rowType = RowType.of(type);
        int[] columns = rowType.find(layout.names());
        List<String> missing = missing(columns, options);
        if (!missing.isEmpty()) {
            throw new IllegalArgumentException("no column matches " + String.join(", ", missing) + " of "
                    + type.getSimpleName() + ". The header is "
                    + BadCell.shorten(layout.names().toString(), 1000)
                    + ". Use rename(column, field) for another name, optional(field) if it may be absent, or"
                    + " columns(...) if the file has no header.");
        }
        Spellings spellings = new Spellings(options, layout, sample);
        Object[] start = rowType.newValues();
        FieldReader[] readers = IntStream.range(0, columns.length)
                .filter(field -> columns[field] >= 0)
                .mapToObj(field -> new FieldReader(
                        field, rowType.columns().get(field), columns[field], layout, options, spellings))
                .toArray(FieldReader[]::new);
        for (int field = 0; field < columns.length; field++) {
            if (type.isRecord() && rowType.columns().get(field).type() == Optional.class) {
                start[field] = Optional.empty();
            }
        }
        return cells -> {
            @Nullable Object[] values = start.clone();
            for (FieldReader reader : readers) {
                reader.read(cells, values);
            }
            return rowType.create(values);
        };
    }
}
