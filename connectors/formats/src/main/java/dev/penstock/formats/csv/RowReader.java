package dev.penstock.formats.csv;

import dev.penstock.formats.TotalRows;
import dev.penstock.formats.text.NumberText;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.SplitReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits records into cells, leaves out empty rows and repeated headers, checks the others against the header and makes
 * items of them.
 */
final class RowReader<T> implements SplitReader<T> {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final RecordReader records;
    private final Layout layout;
    private final int width;
    private final TotalRows totalRows;
    private final Header header;
    private final Cells cells;
    private final Cells cellsAhead;
    private final Target.Binder<T> binder;

    RowReader(RecordReader records, Layout layout, CsvOptions options, Target.Binder<T> binder) {
        this.records = records;
        this.layout = layout;
        this.width = layout.names().size();
        this.totalRows = options.totalRows;
        this.header = options.keepRepeatedHeaders ? Header.NONE : layout.header();
        this.cells = new Cells(layout.separator(), options);
        this.cellsAhead = new Cells(layout.separator(), options);
        this.binder = binder;
    }

    @Override
    public boolean hasNext() throws IOException {
        return records.hasNext();
    }

    @Override
    public @Nullable T next() throws IOException, BadRecordException {
        String record = records.next();
        if (record == null) {
            return null;
        }
        if (!cells.trySplit(withoutMark(record))) {
            throw bad(
                    record,
                    "text follows the closing quote in cell " + (cells.size() + 1)
                            + ". Inside quotes, write a quote twice; or, if quotes in this file are plain text, set quote('\\0').");
        }
        if (isEmpty(cells) || isRepeatedHeader(record) || isSkippedTotals(record)) {
            return null;
        }
        if (cells.size() < width || !cells.isBlankFrom(width)) {
            throw bad(
                    record,
                    "the row has " + cells.size() + (cells.size() == 1 ? " cell" : " cells")
                            + ", but the header has " + width + "."
                            + (cells.size() < width
                                    ? ""
                                    : " A cell that holds a '" + layout.separator() + "' needs quotes."));
        }
        try {
            return binder.bind(cells);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (Exception e) {
            throw new BadRecordException(record, e);
        }
    }

    /** Each of several files that were joined may have brought its byte-order mark. */
    private static String withoutMark(String record) {
        return !record.isEmpty() && record.charAt(0) == BYTE_ORDER_MARK ? record.substring(1) : record;
    }

    private boolean isEmpty(Cells row) {
        return row.isBlank() && (layout.quotesAll() || !row.isAnyQuoted());
    }

    private boolean isRepeatedHeader(String record) throws IOException, BadRecordException {
        Header.Likeness likeness = header.likenessOf(cells);
        if (likeness == Header.Likeness.NONE) {
            return false;
        } else if (likeness == Header.Likeness.OTHER_ORDER) {
            throw new IOException("The row at " + location() + " is the header in another order, so the rows below it"
                    + " would land in the wrong columns. Read the joined files separately; or, if this row is data, set"
                    + " keepRepeatedHeaders().");
        } else if (record.charAt(0) == BYTE_ORDER_MARK || (likeness == Header.Likeness.SAME && width > 1)) {
            return true;
        }
        throw bad(
                record,
                "this row may be data, or the header of a file that was joined on. If it is data, set"
                        + " keepRepeatedHeaders(); if not, read the files separately.");
    }

    private boolean isSkippedTotals(String record) throws IOException, BadRecordException {
        if (totalRows == TotalRows.KEEP || !TotalRows.isLabel(cells.get(0)) || !looksLikeTotals()) {
            return false;
        } else if (totalRows == TotalRows.SKIP) {
            return true;
        }
        throw bad(
                record,
                "this row looks like the totals of the others. Leave it out with"
                        + " totalRows(TotalRows.SKIP), or read it with totalRows(TotalRows.KEEP).");
    }

    private boolean looksLikeTotals() throws IOException {
        List<String> rest = cells.toList().subList(1, Math.min(cells.size(), Math.max(width, 1)));
        if ((cells.isQuoted(0) && !layout.quotesAll())
                || cells.isBlankFrom(1)
                || !rest.stream().allMatch(cell -> cell.isBlank() || NumberText.isNumber(cell))) {
            return false;
        }
        boolean hasGap = rest.stream().anyMatch(String::isBlank);
        return (hasGap && totalRows.marksSubtotals(cells.get(0))) || endsTable(/* ifUnknown= */ hasGap);
    }

    /** Whether only the end of the file, a note or another header follows. A live input may not show that yet. */
    private boolean endsTable(boolean ifUnknown) throws IOException {
        String next = records.peek(record -> cellsAhead.trySplit(record) && isEmpty(cellsAhead));
        if (next == null) {
            return records.isFinished() ? records.endsFile() : ifUnknown;
        }
        return cellsAhead.trySplit(withoutMark(next))
                && (cellsAhead.size() < width
                        || (cellsAhead.isBlankFrom(1) && cellsAhead.get(0).contains(" "))
                        || header.likenessOf(cellsAhead) != Header.Likeness.NONE);
    }

    private static BadRecordException bad(String record, String reason) {
        return new BadRecordException(record, new IllegalArgumentException(reason));
    }

    @Override
    public boolean isFinished() {
        return records.isFinished();
    }

    @Override
    public boolean hasPosition() {
        return records.hasPosition();
    }

    @Override
    public Object position() {
        return records.position();
    }

    @Override
    public String location() {
        return records.location();
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
