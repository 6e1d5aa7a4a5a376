package dev.penstock.formats.csv;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.LineReader;
import dev.penstock.io.SplitReader;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives the text of each record below the header: it joins lines where a quoted cell holds a line break, and cuts them
 * at a lone CR. It has a position only between records, so no split or restore starts inside one.
 */
final class RecordReader implements SplitReader<String> {
    private final LineReader lines;
    private final Quoting quoting;
    private final CsvOptions options;
    private final int width;
    private final boolean mayLackQuoting;
    private int rowsToSkip;

    /** Text that was taken from {@link #lines}, and is unread from {@link #at}. */
    private @Nullable String text;

    private int at;

    /** The start of a record whose quote is still open. */
    private @Nullable StringBuilder open;

    /** Set if a line of the current record has invalid bytes. */
    private @Nullable Exception fault;

    /** A record that {@link #peek} has read, with its {@link #fault} still to be reported. */
    private @Nullable String peeked;

    /** Where the last record that was given starts, once {@link #peek} has moved on from it. */
    private @Nullable String locationBeforePeek;

    // Line numbers, relative to the last line taken.
    private long textLine;
    private long recordLine;

    RecordReader(LineReader lines, Layout layout, CsvOptions options) {
        this.lines = lines;
        this.quoting = new Quoting(layout.separator(), options.quote);
        this.options = options;
        this.width = layout.names().size();
        this.mayLackQuoting = width > 1 && options.mayLackQuoting(layout.separator());
        this.rowsToSkip = lines.startsFile() ? layout.rowsAboveData() : 0;
    }

    /** Starts with lines that were already taken from the input. */
    void unread(Head head) {
        text = head.text();
        textLine = 1L - head.lines();
    }

    @Override
    public boolean hasNext() throws IOException {
        return peeked != null || text != null || lines.hasNext() || (open != null && lines.isFinished());
    }

    @Override
    public @Nullable String next() throws IOException, BadRecordException {
        String record = peeked != null ? peeked : read();
        peeked = null;
        locationBeforePeek = null;
        if (record == null) {
            return null;
        }
        Exception cause = fault;
        if (cause != null) {
            fault = null;

            throw new BadRecordException(record, cause);
        }
        if (rowsToSkip > 0) {
            rowsToSkip--;
            return null;
        }
        return record;
    }

    /** Drops the records that are empty, and shows the one after them without taking it. Null if none is there now. */
    @Nullable
    String peek(Predicate<String> isEmpty) throws IOException {
        locationBeforePeek = location();
        while (peeked == null && hasNext()) {
            String record = read();
            peeked = record == null || (fault == null && isEmpty.test(record)) ? null : record;
        }
        return peeked;
    }

    private @Nullable String read() throws IOException {
        return text != null ? cut(text) : readLine();
    }

    private @Nullable String readLine() throws IOException {
        if (open != null && !lines.hasNext()) {
            return unclosed(open.toString());
        }
        recordLine = open == null ? 0 : recordLine - 1;
        String line;
        try {
            line = lines.next();
        } catch (BadRecordException e) {
            fault = e.getCause();
            line = (String) e.record();
            if (!(fault instanceof CharConversionException)) {
                if (open != null) {
                    throw tooLong();
                }
                return line;
            }
        }
        if (line == null || (open == null && line.indexOf(options.quote) < 0 && line.indexOf('\r') < 0)) {
            return line;
        }
        at = 0;
        textLine = 0;
        return cut(line);
    }

    private @Nullable String cut(String source) throws IOException {
        recordLine = open == null ? textLine : recordLine;
        int end = quoting.endOfRecord(source, at, open != null);
        text = null;
        if (end == Quoting.OPEN) {
            if (options.singleLineRows) {
                return unclosed(source.substring(at));
            }
            open = Objects.requireNonNullElseGet(open, StringBuilder::new);
            if (open.append(source, at, source.length())
                            .append(lines.lineEnding())
                            .length()
                    > options.maxLineBytes) {
                throw tooLong();
            }
            return null;
        }
        String record = source.substring(at, end);
        if (end < source.length()) {
            text = source;
            at = Quoting.afterLineBreak(source, end);
            textLine += Math.max(1, record.lines().count());
        }
        if (open != null) {
            record = open.append(record).toString();
            open = null;
        }
        if (mayLackQuoting && fault == null && holdsWholeRows(record)) {
            fault = new IOException(
                    "a quote in this row takes in the lines below it, which look like rows of their own."
                            + " If quotes in this file are plain text, set quote('\\0'); if they enclose cells, set quote('\"').");
        }
        return record;
    }

    /** Whether two lines of a record each have all the separators of a row. */
    private boolean holdsWholeRows(String record) {
        return (record.indexOf('\n') >= 0 || record.indexOf('\r') >= 0)
                && record.lines()
                                .filter(line -> line.chars()
                                                .filter(c -> c == quoting.separator())
                                                .count()
                                        >= width - 1)
                                .count()
                        > 1;
    }

    private String unclosed(String record) {
        open = null;
        fault = new IOException("a quote that opens a cell in this row is never closed. Close it; or, if quotes in this"
                + " file are plain text, set quote('\\0').");
        return record;
    }

    /** Where the next row starts cannot be known, so this fails the job. */
    private IOException tooLong() {
        return new IOException("The row at " + location() + " is longer than " + options.maxLineBytes
                + " characters, most likely since a quote is never closed. Set singleLineRows() to make that one line"
                + " a bad record, or raise maxLineBytes.");
    }

    /** Whether this reader's last record is the last of its file. */
    boolean endsFile() {
        return lines.endsFile();
    }

    @Override
    public boolean isFinished() {
        return lines.isFinished();
    }

    @Override
    public boolean hasPosition() {
        return peeked == null && text == null && open == null && (rowsToSkip == 0 || hasEnded());
    }

    private boolean hasEnded() {
        try {
            return !lines.hasNext() && lines.isFinished();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Object position() {
        return lines.position();
    }

    @Override
    public String location() {
        return locationBeforePeek != null ? locationBeforePeek : lines.location(recordLine);
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
