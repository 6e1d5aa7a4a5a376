package dev.penstock.formats.csv;

import dev.penstock.formats.text.BadCell;
import dev.penstock.formats.text.NumberText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The first rows of a file as one separator would split them: how well that fits, and where the header then is. */
final class Reading {
    private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");
    private static final Pattern COMMA_WITHOUT_SPACE = Pattern.compile(",(?! )");

    private final char separator;
    private final int firstRow;
    private final CsvOptions options;
    private final List<Row> rows = new ArrayList<>();
    private final int usualWidth;
    private final long usualRows;
    private final long fit;

    /** The text of all cells that have no quotes, and of rows whose quotes are wrong. */
    private final StringBuilder unquoted = new StringBuilder();

    /** The last row that was skipped. It is the header if the user has given the columns other names. */
    private Header skipped = Header.NONE;

    /** A record that is not empty, with its index among all records. One whose quotes are wrong has no cells. */
    private record Row(int index, List<String> cells, boolean allQuoted, boolean startsQuoted) {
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

        Header asHeader() {
            return new Header(names(), startsQuoted);
        }

        List<String> names() {
            int width = cells.size();
            while (width > 0 && cells.get(width - 1).isBlank()) {
                width--;
            }
            return cells.subList(0, width);
        }
    }

    Reading(Head head, char separator, int firstRow, CsvOptions options) {
        this.separator = separator;
        this.firstRow = firstRow;
        this.options = options;
        split(head.records(new Quoting(separator, options.quote)));
        Map<Integer, Long> rowsByWidth = new TreeMap<>(Comparator.reverseOrder());
        rows.forEach(row -> rowsByWidth.merge(row.cells.size(), row.isComment() ? 0L : 1L, Long::sum));
        Map.Entry<Integer, Long> usual = rowsByWidth.entrySet().stream()
                .filter(entry -> entry.getKey() > 1)
                .max(Map.Entry.comparingByValue())
                .orElse(Map.entry(1, 0L));
        usualWidth = usual.getKey();
        usualRows = usual.getValue();
        // Stray quotes must not make another separator look better.
        fit = usualRows > 0 && options.mayLackQuoting(separator)
                ? Math.max(usualRows, new Reading(head, separator, firstRow, options.withQuote('\0')).fit)
                : usualRows;
    }

    private void split(List<String> records) {
        Cells cells = new Cells(separator, options);
        for (int i = 0; i < records.size(); i++) {
            boolean isSplit = cells.trySplit(records.get(i));
            if (isSplit && cells.isBlank()) {
                continue;
            }
            Row row = isSplit
                    ? new Row(i, cells.toList(), cells.areAllQuoted(), cells.isQuoted(0))
                    : new Row(i, List.of(), false, false);
            if (i < firstRow) {
                skipped = row.hasNumber() ? Header.NONE : row.asHeader();
            } else {
                rows.add(row);
                unquoted.append(isSplit ? cells.unquotedText() : records.get(i));
            }
        }
    }

    char separator() {
        return separator;
    }

    int usualWidth() {
        return usualWidth;
    }

    /** The number of rows that have the usual width, if that is more than one cell. */
    long fit() {
        return fit;
    }

    /** Whether this reading shows that the other's separator is only part of the cells. */
    boolean rulesOut(Reading other) {
        if (other == this || fit == 0 || other.fit == 0) {
            return false;
        } else if (!holdsBare(other.separator)) {
            return fit > 1 || other.fit == 1;
        }
        return other.holdsBare(separator)
                && ((separator == '\t' && fit == other.fit)
                        || (other.separator == ',' && 2 * fit > other.fit && hasOnlyDecimalCommas()));
    }

    private boolean holdsBare(char mark) {
        return unquoted.indexOf(String.valueOf(mark)) >= 0;
    }

    /** Whether the table's commas are all in numbers, but for those of the header, which are followed by a space. */
    private boolean hasOnlyDecimalCommas() {
        List<Row> table =
                rows.stream().filter(row -> row.cells.size() == usualWidth).toList();
        int headers = options.columns == null ? 1 : 0;
        return table.stream()
                        .limit(headers)
                        .flatMap(row -> row.cells.stream())
                        .noneMatch(COMMA_WITHOUT_SPACE.asPredicate())
                && table.stream()
                        .skip(headers)
                        .flatMap(row -> row.cells.stream())
                        .allMatch(cell -> cell.indexOf(',') < 0 || NumberText.isNumber(cell));
    }

    Layout under(List<String> columns) {
        return new Layout(separator, firstRow, columns, false, skipped);
    }

    Optional<Layout> namingFields(Target<?> target) {
        return rows.stream()
                .limit(options.skipRows == null ? rows.size() : 1)
                .filter(row -> target.isNamedBy(options.renamed(row.names()), options))
                .findFirst()
                .map(this::headedBy);
    }

    /** The header is the first row that is no title or note. */
    Layout byShape() {
        if (rows.isEmpty()) {
            return new Layout(separator, 0, List.of(), false, Header.NONE);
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
        return headedBy(row);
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

    private Layout headedBy(Row header) {
        return new Layout(
                separator, header.index + 1, options.renamed(header.names()), header.allQuoted, header.asHeader());
    }
}
