package dev.penstock.formats.csv;

import dev.penstock.codec.RowType;
import dev.penstock.formats.text.BadCell;
import dev.penstock.formats.text.CellParser;
import dev.penstock.formats.text.CellParsers;
import dev.penstock.function.Fn;
import java.lang.reflect.ParameterizedType;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one column into one field: decides whether a cell is empty, and names the column if it cannot be read. */
final class FieldReader {
    private final int index;
    private final RowType.Column field;
    private final int column;
    private final String columnName;
    private final Set<String> nullValues;
    private final boolean isOptional;
    private final boolean isText;
    private final boolean quotesMakeText;
    private final CellParser parser;

    FieldReader(int index, RowType.Column field, int column, Layout layout, CsvOptions options, Spellings spellings) {
        this.index = index;
        this.field = field;
        this.column = column;
        columnName = layout.names().get(column);
        nullValues = options.nullValues;
        isOptional = field.type() == Optional.class;
        Class<?> type = valueType(field);
        isText = CellParsers.isText(type);
        quotesMakeText = hasEmptyValue(field) && !layout.quotesAll();
        Fn<String, ?> custom = options.parsersByField.get(field.name());
        CellParser found = custom != null ? CellParsers.calling(custom, type) : CellParsers.of(type, spellings, column);
        if (found == null) {
            throw new IllegalArgumentException(
                    "a cell cannot become the " + field.genericType().getTypeName() + " that the field " + field.name()
                            + " needs. Give a function for it with parser(\"" + field.name() + "\", ...).");
        }
        parser = found;
    }

    private static Class<?> valueType(RowType.Column field) {
        return field.type() == Optional.class
                        && field.genericType() instanceof ParameterizedType optional
                        && optional.getActualTypeArguments()[0] instanceof Class<?> content
                ? content
                : field.type();
    }

    /** Whether a pair of quotes is a value of the field, and not null. */
    static boolean hasEmptyValue(RowType.Column field) {
        return valueType(field) == String.class || valueType(field) == byte[].class;
    }

    void read(Cells cells, @Nullable Object[] values) {
        String text = isText ? cells.get(column) : cells.get(column).strip();
        boolean isEmpty = text.isEmpty()
                ? !(quotesMakeText && cells.isQuoted(column))
                : !nullValues.isEmpty() && nullValues.contains(text);
        if (isEmpty && field.type().isPrimitive()) {
            throw new IllegalArgumentException("column " + columnName + " is empty, which the " + field.type()
                    + " field " + field.name() + " cannot be. To allow that, declare it as "
                    + CellParsers.boxed(field.type()).getSimpleName() + ".");
        }
        try {
            Object value = isEmpty ? null : parser.parse(text);
            values[index] = isOptional ? Optional.ofNullable(value) : value;
        } catch (BadCell e) {
            throw new IllegalArgumentException(
                    "\"" + BadCell.shorten(text) + "\" in column " + columnName + " " + e.getMessage() + "."
                            + e.remedy(),
                    e.getCause());
        }
    }
}
