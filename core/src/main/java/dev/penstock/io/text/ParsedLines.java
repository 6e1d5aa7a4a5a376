package dev.penstock.io.text;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.Fn;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.InputFormat;
import dev.penstock.io.LineReader;
import dev.penstock.io.SplitReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a record from each line. */
public record ParsedLines<T>(LineReader lines, Fn<String, ? extends @Nullable T> parser) implements SplitReader<T> {
    public record Format<T>(String name, Fn<String, ? extends @Nullable T> parser) implements InputFormat<T> {
        @Override
        public SplitReader<T> read(LineReader lines) {
            return new ParsedLines<>(lines, parser);
        }
    }

    @Override
    public boolean hasNext() throws IOException {
        return lines.hasNext();
    }

    @Override
    public @Nullable T next() throws BadRecordException {
        String line = lines.next();
        try {
            return line == null ? null : parser.apply(line);
        } catch (Exception e) {
            throw new BadRecordException(requireNonNull(line), e);
        }
    }

    @Override
    public boolean isFinished() {
        return lines.isFinished();
    }

    @Override
    public Object position() {
        return lines.position();
    }

    @Override
    public String location() {
        return lines.location();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
