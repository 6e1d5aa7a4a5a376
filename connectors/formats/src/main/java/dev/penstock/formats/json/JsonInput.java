package dev.penstock.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.penstock.formats.text.LineFeed;
import dev.penstock.io.InputFormat;
import dev.penstock.io.LineReader;
import dev.penstock.io.SplitReader;
import dev.penstock.io.ValueFormat;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Reads a JSON value from each line that is not blank. */
public record JsonInput<T>(JsonFormat<T> json) implements InputFormat<T> {
    private static final String NAME = "jsonLinesSource";

    /** Gives each line that is not blank to a format of the user's. */
    @SuppressWarnings("NullAway")
    public // As below.
    static <T> InputFormat<T> through(ValueFormat<T> format) {
        return InputFormat.eachLine(NAME, line -> line.isBlank() ? null : format.read(line.getBytes(UTF_8)));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    @SuppressWarnings("NullAway") // It does not see that eachLine takes a parser that may return null.
    public SplitReader<T> read(LineReader lines) throws Exception {
        LineParser<T> parser = new LineParser<>(json);
        return InputFormat.<T>eachLine(name(), parser::parse).read(lines);
    }

    /** Keeps one Jackson parser for all the lines of a split, until a bad line leaves it in an unknown state. */
    private static final class LineParser<T> {
        private final JsonFormat<T> json;
        private final LineFeed feed = new LineFeed();
        private @Nullable MappingIterator<T> values;
        private final Writer discarded = Writer.nullWriter();

        LineParser(JsonFormat<T> json) {
            this.json = json;
        }

        @Nullable
        T parse(String line) throws IOException {
            String text = line.strip();
            if (text.isEmpty()) {
                return null;
            }
            MappingIterator<T> iterator = values;
            values = null;
            feed.set(text);
            try {
                if (iterator == null) {
                    iterator = json.reader().readValues(json.reader().createParser(feed));
                }
                T value = JsonFormat.requireValue(iterator.nextValue(), json.type());
                if (iterator.getParser().releaseBuffered(discarded) + feed.remaining() > 1) {
                    throw new IllegalArgumentException("more text follows the JSON value. JSON Lines has one value"
                            + " on each line, no commas between them, and LF or CR LF at the end of each line.");
                }
                values = iterator;
                return value;
            } catch (JsonProcessingException e) {
                if (text.startsWith("[") || (text.startsWith("{") && !text.endsWith("}"))) {
                    throw new IllegalArgumentException(
                            JsonFormat.explain(e).getMessage()
                                    + " JSON Lines has one whole value on each line; jq -c '.[]' makes that from an array.",
                            e);
                }
                throw JsonFormat.explain(e);
            }
        }
    }
}
