package dev.penstock.formats;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.SplitReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits records into cells, leaves out empty rows, checks the others against the header and makes items of them. */
final class RowReader<T> implements SplitReader<T> {
    private final RecordReader records;
    private final Layout layout;
    private final int width;
    private final TotalRows totalRows;
    private final Cells cells;
    private final Target.Binder<T> binder;

    RowReader(RecordReader records, Layout layout, CsvOptions options, Target.Binder<T> binder) {
        this.records = records;
        this.layout = layout;
        this.width = layout.names().size();
        this.totalRows = options.totalRows;
        this.cells = new Cells(layout.separator(), options);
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
        if (!cells.trySplit(record)) {
            throw bad(
                    record,
                    "text follows the closing quote in cell " + (cells.size() + 1)
                            + ". Inside quotes, write a quote twice; or, if quotes in this file are plain text, set quote('\\0').");
        }
        if (cells.isBlank() && (layout.quotesAll() || !cells.isAnyQuoted())) {
            return null;
        }
        if (totalRows != TotalRows.KEEP && TotalRows.isLabel(cells.get(0)) && looksLikeTotals()) {
            if (totalRows == TotalRows.SKIP) {
                return null;
            }
            throw bad(
                    record,
                    "this row looks like the totals of the others. Leave it out with"
                            + " totalRows(TotalRows.SKIP), or read it with totalRows(TotalRows.KEEP).");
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

    private boolean looksLikeTotals() throws IOException {
        List<String> rest = cells.toList().subList(1, Math.min(cells.size(), Math.max(width, 1)));
        return (layout.quotesAll() || !cells.isQuoted(0))
                && !cells.isBlankFrom(1)
                && rest.stream().allMatch(cell -> cell.isBlank() || NumberText.isNumber(cell))
                && (rest.stream().anyMatch(String::isBlank) || records.isAtEndOfFile());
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
