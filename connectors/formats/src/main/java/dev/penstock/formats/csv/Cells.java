package dev.penstock.formats.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.penstock.formats.text.LineFeed;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cells of one record, as FastCSV splits them. An instance is reused for all records of a split. */
final class Cells extends AbstractBaseCsvCallbackHandler<Cells> {
    private final CsvReader.CsvReaderBuilder builder;
    private final boolean keepSpaces;
    private final LineFeed feed = new LineFeed();
    private @Nullable Iterator<Cells> parser;
    private String[] texts = new String[16];
    private boolean[] quoted = new boolean[16];
    private int size;

    Cells(char separator, CsvOptions options) {
        keepSpaces = options.keepSpaces;
        builder = CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(options.quote)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Integer.MAX_VALUE - 8);
    }

    /** Splits a whole record. Returns false if text follows a closing quote, in the cell after those it has split. */
    boolean trySplit(String record) {
        size = 0;
        feed.set(record);
        if (parser == null) {
            parser = builder.build(this, feed).iterator();
        }
        try {
            parser.next();
            return true;
        } catch (CsvParseException e) {
            parser = null;
            return false;
        }
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean isQuoted) {
        if (index == texts.length) {
            texts = Arrays.copyOf(texts, 2 * index);
            quoted = Arrays.copyOf(quoted, 2 * index);
        }
        String text = length == 0 ? "" : new String(buffer, offset, length);
        texts[index] = isQuoted || keepSpaces ? text : text.strip();
        quoted[index] = isQuoted;
        size = index + 1;
    }

    @Override
    protected Cells buildRecord() {
        return this;
    }

    int size() {
        return size;
    }

    String get(int index) {
        return texts[index];
    }

    boolean isQuoted(int index) {
        return quoted[index];
    }

    boolean isBlank() {
        return isBlankFrom(0);
    }

    boolean isBlankFrom(int index) {
        for (int i = index; i < size; i++) {
            if (!texts[i].isBlank()) {
                return false;
            }
        }
        return true;
    }

    boolean isAnyQuoted() {
        return IntStream.range(0, size).anyMatch(this::isQuoted);
    }

    boolean areAllQuoted() {
        return IntStream.range(0, size).allMatch(i -> quoted[i] || texts[i].isEmpty());
    }

    String unquotedText() {
        return IntStream.range(0, size)
                .filter(i -> !quoted[i])
                .mapToObj(this::get)
                .collect(Collectors.joining());
    }

    List<String> toList() {
        return List.of(Arrays.copyOf(texts, size));
    }
}
