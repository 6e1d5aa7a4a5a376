package dev.penstock.formats;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.RowType;
import dev.penstock.formats.csv.CsvInput;
import dev.penstock.formats.csv.CsvOptions;
import dev.penstock.formats.csv.Target;
import dev.penstock.function.Fn;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.FileSource;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.io.StreamSource;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads CSV files; see {@link Csv}. Each option returns a new source. */
public final class CsvSource<T> implements Source<T> {
    private final FileSource<T> files;
    private final Target<T> target;
    private final CsvOptions options;

    CsvSource(FileSource<?> files, Target<T> target, CsvOptions options) {
        this.files = files.maxLineBytes(options.maxLineBytes).format(new CsvInput<>(target, options));
        this.target = target;
        this.options = options;
        target.check(options);
    }

    private CsvSource<T> with(Consumer<CsvOptions> change) {
        return new CsvSource<>(files, target, options.with(change));
    }

    /** Sets the encoding, by default UTF-8. */
    public CsvSource<T> charset(Charset charset) {
        return new CsvSource<>(files.charset(charset), target, options);
    }

    /** Sets the greatest length of a line, and so of a cell, by default 16 MiB. It also bounds a row of several lines. */
    public CsvSource<T> maxLineBytes(int bytes) {
        return with(copy -> copy.maxLineBytes = bytes);
    }

    /** Sets the separator. By default it is whichever of comma, semicolon, tab and bar fits the file. */
    public CsvSource<T> separator(char separator) {
        requireMark(separator, options.quote);
        return with(copy -> copy.separator = separator);
    }

    /** Sets the quote character, by default the double quote. For a file that quotes nothing, give {@code '\0'}. */
    public CsvSource<T> quote(char quote) {
        requireMark(quote, Objects.requireNonNullElse(options.separator, ','));
        return new CsvSource<>(files, target, options.withQuote(quote));
    }

    private static void requireMark(char mark, char other) {
        if (mark == other || mark == '\r' || mark == '\n') {
            throw new IllegalArgumentException(
                    "The separator and the quote must differ and cannot be line breaks, but one is '" + mark + "'");
        }
    }

    /** Promises that no cell holds a line break. Files are cut without skimming, and an open quote spoils one line. */
    public CsvSource<T> singleLineRows() {
        return with(copy -> copy.singleLineRows = true);
    }

    /** Keeps the white space around text that is not quoted. */
    public CsvSource<T> keepSpaces() {
        return with(copy -> copy.keepSpaces = true);
    }

    /** Says how many rows, empty ones included, stand above the header. */
    public CsvSource<T> skipRows(int rows) {
        if (rows < 0) {
            throw new IllegalArgumentException("The number of rows to skip cannot be negative, but is " + rows);
        }
        return with(copy -> copy.skipRows = rows);
    }

    /** Names the columns of files that have no header. */
    public CsvSource<T> columns(String... names) {
        if (names.length == 0) {
            throw new IllegalArgumentException("Name at least one column");
        }
        return with(copy -> copy.columns = List.of(names));
    }

    /** Reads a column, matched whatever its case and spaces, as if it had another name. */
    public CsvSource<T> rename(String column, String newName) {
        return with(copy -> copy.newNamesByKey = plus(copy.newNamesByKey, RowType.key(column), newName));
    }

    /** Lets files lack the columns of these fields. */
    public CsvSource<T> optional(String... fields) {
        return with(copy -> copy.optionalFields = plus(copy.optionalFields, fields));
    }

    /** Says what to do with a row that looks like a spreadsheet's totals. */
    public CsvSource<T> totalRows(TotalRows treatment) {
        return with(copy -> copy.totalRows = requireNonNull(treatment, "treatment"));
    }

    /** Reads a row that repeats the header as data. By default it is left out, as the header of a file that was joined on. */
    public CsvSource<T> keepRepeatedHeaders() {
        return with(copy -> copy.keepRepeatedHeaders = true);
    }

    /** Reads cells with these texts, such as {@code n/a}, as empty. */
    public CsvSource<T> nullValues(String... texts) {
        return with(copy -> copy.nullValues = plus(copy.nullValues, texts));
    }

    /** Sets the decimal mark, a point or a comma. The other of the two then groups thousands. */
    public CsvSource<T> decimalMark(char mark) {
        if (mark != '.' && mark != ',') {
            throw new IllegalArgumentException("The decimal mark must be '.' or ',', but is '" + mark + "'");
        }
        return with(copy -> copy.decimalMark = mark);
    }

    /** Says how to read a date such as {@code 03/04/2026}. */
    public CsvSource<T> dateOrder(DateOrder order) {
        return with(copy -> copy.dateOrder = requireNonNull(order, "order"));
    }

    /** Reads a year of two digits, at the end of a date, as one of the hundred from {@code firstYear}. */
    public CsvSource<T> twoDigitYearsFrom(int firstYear) {
        return with(copy -> copy.firstTwoDigitYear = firstYear);
    }

    /** Sets the zone of times that have no offset, for fields that need one, such as an {@code Instant}. */
    public CsvSource<T> zone(ZoneId zone) {
        return with(copy -> copy.zone = requireNonNull(zone, "zone"));
    }

    /** Makes a field's values with your function, which gets each cell that is not empty. */
    public CsvSource<T> parser(String field, Fn<String, ?> parser) {
        return with(copy -> copy.parsersByField = plus(copy.parsersByField, field, parser));
    }

    /** Reads the same files as they appear and grow. Set the other options first. */
    public StreamSource<T> watch() {
        return files.watch();
    }

    private static Set<String> plus(Set<String> set, String... more) {
        return Set.copyOf(Stream.concat(set.stream(), Stream.of(more)).toList());
    }

    private static <V> Map<String, V> plus(Map<String, V> map, String key, V value) {
        Map<String, V> copy = new HashMap<>(map);
        copy.put(key, value);
        return Map.copyOf(copy);
    }

    @Override
    public String name() {
        return files.name();
    }

    @Override
    public boolean mayBlock() {
        return files.mayBlock();
    }

    @Override
    public Guarantee guarantee() {
        return files.guarantee();
    }

    @Override
    public List<Split> splits(ConnectorContext context) throws IOException {
        return files.splits(context);
    }

    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) throws IOException {
        return files.resume(saved, context);
    }

    @Override
    public SplitReader<T> open(Split split, ConnectorContext context) throws Exception {
        return files.open(split, context);
    }

    @Override
    public boolean canReopen() {
        return files.canReopen();
    }

    @Override
    public long sizeFrom(Object position) {
        return files.sizeFrom(position);
    }
}
