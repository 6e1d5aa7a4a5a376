package dev.penstock.formats.csv;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.LineReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The first lines of a file, from which its layout is found. */
final class Head {
    private static final int ROWS = 100;
    private static final int ENOUGH_CHARS = 1 << 20;

    private final CsvOptions options;
    private final int rowsToSkip;
    private final StringBuilder text = new StringBuilder();
    private String lastEnding = "";
    private int lines;
    private int filledLines;
    private @Nullable Exception fault;
    private int faultLine;

    Head(CsvOptions options) {
        this.options = options;
        this.rowsToSkip = Objects.requireNonNullElse(options.skipRows, 0);
    }

    boolean isFull() {
        return lines > rowsToSkip && (filledLines >= rowsToSkip + ROWS || text.length() >= ENOUGH_CHARS);
    }

    /** Takes the reader's next line. Returns the fault of a line that is unreadable, which then counts as empty. */
    @Nullable
    BadRecordException addLineOf(LineReader reader) {
        BadRecordException bad = null;
        String line = "";
        try {
            line = Objects.requireNonNullElse(reader.next(), "");
        } catch (BadRecordException e) {
            bad = e;
            if (fault == null) {
                fault = e.getCause();
                faultLine = lines;
            }
        }
        text.append(lastEnding).append(line);
        lastEnding = reader.lineEnding();
        lines++;
        filledLines += line.isBlank() ? 0 : 1;
        return bad;
    }

    /** The lines with their endings, but for the last one's. */
    String text() {
        return text.toString();
    }

    int lines() {
        return lines;
    }

    /** The text of each whole record, were this the separator and the quote. */
    List<String> records(Quoting quoting) {
        String all = text();
        List<String> records = new ArrayList<>();
        for (int at = 0; at <= all.length() && records.size() < lines + rowsToSkip + ROWS; ) {
            int end = quoting.endOfRecord(all, at, /* quoted= */ false);
            if (end == Quoting.OPEN) {
                break;
            }
            records.add(all.substring(at, end));
            at = Quoting.afterLineBreak(all, end);
        }
        return records;
    }

    Layout layout(Target<?> target, String fileName) throws IOException {
        Layout layout;
        try {
            layout = LayoutFinder.find(this, target, options);
        } catch (IllegalArgumentException e) {
            throw refusal(fileName, fault != null ? fault : e);
        }
        if (fault != null
                && (faultLine < layout.rowsAboveData() || layout.names().isEmpty())) {
            throw refusal(fileName, fault); // That line may have been the header.
        }
        return layout;
    }

    static IOException refusal(String fileName, Exception cause) {
        return new IOException("Cannot read " + fileName + ": " + cause.getMessage(), cause);
    }
}
