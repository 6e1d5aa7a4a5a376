package dev.penstock.formats.csv;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.penstock.codec.RowType;
import dev.penstock.formats.text.BadCell;
import dev.penstock.formats.text.LineBuffer;
import dev.penstock.io.OutputFormat;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes items as rows of CSV. Null is an empty cell, and empty text is a pair of quotes. */
public final class CsvOutput<T> implements OutputFormat<T> {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final CellStyle style;
    private final List<String> chosenColumns;
    private transient @Nullable ItemColumns columns;
    private transient @Nullable RowWriter writer;
    private transient @Nullable Header writtenHeader;

    public CsvOutput(CellStyle style, List<String> chosenColumns) {
        this.style = style;
        this.chosenColumns = List.copyOf(chosenColumns);
    }

    @Override
    public OutputFormat<T> forTask() {
        CsvOutput<T> copy = new CsvOutput<>(style, chosenColumns);
        copy.columns = chosenColumns.isEmpty() ? null : new ItemColumns(chosenColumns, /* chosen= */ true);
        return copy;
    }

    @Override
    public CharSequence line(T item) {
        ItemColumns used = columns != null ? columns : new ItemColumns(ItemColumns.namesOf(item), /* chosen= */ false);
        @Nullable Object[] values = used.valuesOf(item);
        @Nullable String[] texts = textsOf(values, used.names());
        String line = row(texts);
        if (line.length() < values.length && style == CellStyle.EXACT) {
            texts[columnToMark(item, used.names())] = "";
            line = row(texts);
        } else if (values.length == 0) {
            throw new IllegalArgumentException("the item has no columns");
        }
        columns = used;
        return style == CellStyle.EXACT ? unlikeHeader(line, requireNonNullElse(texts[0], ""), used.names()) : line;
    }

    /** A row that repeats the header is not read as data, unless its first cell stands out by its quotes. */
    private String unlikeHeader(String line, String first, List<String> names) {
        if (writtenHeader == null) {
            writtenHeader =
                    new Header(names, row(textsOf(names.toArray(), names)).startsWith("\""));
        }
        if (!writtenHeader.hasName(first) || !isLike(writtenHeader, line)) {
            return line;
        }
        String marked = line.replaceFirst("^(?!\")[^,]*", "\"$0\"");
        if (isLike(writtenHeader, marked)) {
            throw new IllegalArgumentException(
                    "its values are the names of the columns, and would be read back as a header");
        }
        return marked;
    }

    private static boolean isLike(Header header, String line) {
        Cells cells = new Cells(',', new CsvOptions());
        return cells.trySplit(line) && header.likenessOf(cells) != Header.Likeness.NONE;
    }

    /** A row of bare separators is not read, so one cell gets quotes: one in which they do not mean empty text. */
    private static int columnToMark(Object item, List<String> names) {
        if (item instanceof Map || item instanceof Map.Entry) {
            return 0;
        }
        RowType<?> type = RowType.of(item.getClass());
        int[] columnsByField = type.find(names);
        return IntStream.range(0, columnsByField.length)
                .filter(field -> columnsByField[field] >= 0
                        && !FieldReader.hasEmptyValue(type.columns().get(field)))
                .map(field -> columnsByField[field])
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "every field is null text, which would be read back as an empty row or as empty text"));
    }

    private @Nullable String[] textsOf(@Nullable Object[] values, List<String> names) {
        @Nullable String[] texts = new String[values.length];
        for (int i = 0; i < values.length; i++) {
            Object value = values[i] instanceof Optional<?> optional ? optional.orElse(null) : values[i];
            try {
                texts[i] = value == null ? null : style.inRow(style.textOf(value), texts[0]);
            } catch (BadCell e) {
                throw new IllegalArgumentException(
                        "the " + requireNonNull(value).getClass().getName() + " in column " + names.get(i) + " "
                                + e.getMessage() + ". Map the item to one with plain values, or write JSON Lines.");
            }
        }
        return texts;
    }

    private String row(@Nullable String[] texts) {
        if (writer == null) {
            writer = new RowWriter(style);
        }
        return writer.write(texts);
    }

    @Override
    public @Nullable String header() {
        if (columns == null) {
            return null;
        }
        return (style == CellStyle.SPREADSHEET ? BYTE_ORDER_MARK : "")
                + row(textsOf(columns.names().toArray(), columns.names()));
    }

    /** Items are matched to the file's columns by name, so that no value lands under another's. */
    @Override
    public void continueUnder(String firstLine) throws IOException {
        Cells cells = new Cells(',', new CsvOptions());
        boolean whole = cells.trySplit(firstLine.replaceFirst("^" + BYTE_ORDER_MARK, ""));
        List<String> names = cells.toList().stream().map(style::nameOf).toList();
        if (!whole || !(chosenColumns.isEmpty() || chosenColumns.equals(names))) {
            throw new IOException(
                    "Cannot add rows " + (whole ? "of " + chosenColumns + " " : "") + "to a file whose header is "
                            + BadCell.shorten(firstLine, 500) + ". Write another file, or use replace().");
        }
        columns = new ItemColumns(names, !chosenColumns.isEmpty());
    }

    @Override
    public String lineEnding() {
        return style == CellStyle.SPREADSHEET ? "\r\n" : "\n";
    }

    @Override
    public String extension() {
        return ".csv";
    }

    @Override
    public String name() {
        return "csvSink";
    }

    private static final class RowWriter implements QuoteStrategy {
        private final CellStyle style;
        private final LineBuffer out = new LineBuffer();
        private final CsvWriter csv;

        RowWriter(CellStyle style) {
            this.style = style;
            csv = CsvWriter.builder()
                    .quoteStrategy(this)
                    .lineDelimiter(LineDelimiter.LF)
                    .autoFlush(true)
                    .build(out);
        }

        @SuppressWarnings("NullAway") // FastCSV writes a null as an empty cell.
        String write(@Nullable String[] texts) {
            csv.writeRecord(texts);
            return out.take(1);
        }

        @Override
        public boolean quoteEmpty(int line, int column) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int column, String value) {
            return style.needsQuotes(value);
        }
    }
}
