package dev.penstock.formats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the separator and the header of a file.
 *
 * <p>For a class, the header is the first row that names its fields under some separator. Otherwise the separator is
 * the one under which most rows have the same width, and the header is the first row that is no title or note.
 */
final class LayoutFinder {
    private static final String SEPARATORS = ",;\t|";

    private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=(.)\"?");
    private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");

    private final char separator;
    private final List<Row> rows = new ArrayList<>();
    private final int usualWidth;
    private final long usualRows;

    /** A record that is not empty, with its index among all records. One whose quotes are wrong has no cells. */
    private record Row(int index, List<String> cells, boolean allQuoted) {
        long filled() {
            return cells.stream().filter(cell -> !cell.isBlank()).count();
        }

        boolean isComment() {
            return !cells.isEmpty() && cells.get(0).startsWith("#");
        }

        boolean hasNumber() {
            return cells.stream()
                    .anyMatch(cell ->
                            NumberText.isNumber(cell) && !YEAR.matcher(cell).matches());
        }

        List<String> names() {
            int width = cells.size();
            while (width > 0 && cells.get(width - 1).isBlank()) {
                width--;
            }
            return cells.subList(0, width);
        }
    }

    private LayoutFinder(Head head, char separator, int firstRow, CsvOptions options) {
        this.separator = separator;
        Cells cells = new Cells(separator, options);
        List<String> records = head.records(separator);
        for (int i = firstRow; i < records.size(); i++) {
            if (!cells.trySplit(records.get(i))) {
                rows.add(new Row(i, List.of(), false));
            } else if (!cells.isBlank()) {
                rows.add(new Row(i, cells.toList(), cells.areAllQuoted()));
            }
        }
        Map<Integer, Long> rowsByWidth = new TreeMap<>(Comparator.reverseOrder());
        rows.forEach(row -> rowsByWidth.merge(row.cells.size(), row.isComment() ? 0L : 1L, Long::sum));
        Map.Entry<Integer, Long> usual = rowsByWidth.entrySet().stream()
                .filter(entry -> entry.getKey() > 1)
                .max(Map.Entry.comparingByValue())
                .orElse(Map.entry(1, 0L));
        usualWidth = usual.getKey();
        usualRows = usual.getValue();
    }

    static Layout find(Head head, Target<?> target, CsvOptions options) {
        Matcher stated = SEPARATOR_LINE.matcher(head.text().lines().findFirst().orElse(""));
        boolean isStated = stated.matches();
        String separators =
                options.separator != null ? options.separator.toString() : isStated ? stated.group(1) : SEPARATORS;
        int firstRow = Objects.requireNonNullElse(options.skipRows, isStated ? 1 : 0);
        List<LayoutFinder> candidates = separators
                .chars()
                .filter(separator -> separator != options.quote)
                .mapToObj(separator -> new LayoutFinder(head, (char) separator, firstRow, options))
                .sorted(Comparator.comparingLong((LayoutFinder finder) -> -finder.usualRows)
                        .thenComparingInt(finder -> -finder.usualWidth))
                .toList();
        LayoutFinder likeliest = candidates.get(0);
        if (options.columns != null) {
            return new Layout(
                    options.columns.size() > 1 ? likeliest.separator : separators.charAt(0),
                    firstRow,
                    options.columns,
                    false);
        }
        Layout layout = candidates.stream()
                .flatMap(finder -> finder.namingFields(target, options).stream())
                .min(Comparator.comparingInt(Layout::rowsAboveData)
                        .thenComparingInt(found -> -found.names().size()))
                .orElseGet(() -> likeliest.byShape(options));
        return layout.names().size() > 1
                ? layout
                : new Layout(separators.charAt(0), layout.rowsAboveData(), layout.names(), layout.quotesAll());
    }

    private Optional<Layout> namingFields(Target<?> target, CsvOptions options) {
        return rows.stream()
                .limit(options.skipRows == null ? rows.size() : 1)
                .filter(row -> target.isNamedBy(options.renamed(row.names()), options))
                .findFirst()
                .map(row -> headedBy(row, options));
    }

    private Layout byShape(CsvOptions options) {
        if (rows.isEmpty()) {
            return new Layout(separator, 0, List.of(), false);
        }
        int header = options.skipRows == null ? rowsAboveHeader() : 0;
        Row row = rows.get(header);
        if (row.cells.isEmpty()) {
            throw new IllegalArgumentException(
                    "the quotes in row " + (row.index + 1) + ", the header, do not pair up.");
        }
        boolean mayBeGroups = header + 1 < rows.size()
                && row.cells.stream().skip(1).anyMatch(String::isBlank)
                && rows.get(header + 1).filled() > row.filled()
                && !rows.get(header + 1).hasNumber();
        if (options.skipRows == null && (mayBeGroups || (header > 0 && row.hasNumber()))) {
            throw new IllegalArgumentException("it is not clear whether row " + (row.index + 1) + ", "
                    + BadCell.shorten(row.names().toString())
                    + ", is the header. Give the number of rows above the header with skipRows(n).");
        }
        return headedBy(row, options);
    }

    /** Titles have one cell, and notes start with # or are set off by an empty row. All are narrower than the table. */
    private int rowsAboveHeader() {
        int above = 0;
        for (int i = 0; i + 1 < rows.size() && usualRows > 0; i++) {
            Row row = rows.get(i);
            Row next = rows.get(i + 1);
            boolean narrow = row.filled() < usualWidth;
            boolean setOff = next.index > row.index + 1;
            boolean isNote = row.isComment() && row.cells.size() != usualWidth;
            boolean isTitle = narrow && row.names().size() <= 1 && (usualRows > 1 || setOff);
            if (!narrow && !isNote) {
                break;
            }
            if ((above == i && (isNote || isTitle))
                    || (setOff && next.filled() > row.filled() && row.cells.size() != usualWidth)) {
                above = i + 1;
            } else if (row.cells.size() == usualWidth) {
                break;
            }
        }
        return above;
    }

    private Layout headedBy(Row header, CsvOptions options) {
        return new Layout(separator, header.index + 1, options.renamed(header.names()), header.allQuoted);
    }
}
