package dev.penstock.io.file;

import dev.penstock.io.LineReader;
import dev.penstock.io.text.ByteSupply;
import dev.penstock.io.text.LineOrigin;
import dev.penstock.io.text.LineScanner;
import dev.penstock.io.text.TextOptions;
import dev.penstock.storage.FileKind;
import java.io.IOException;
import java.nio.file.Path;

/** A range of a file that does not change, or a pipe. */
public record RangeOrigin(Path file, FileRange range, TextOptions options, LineNumbers lineNumbers)
        implements LineOrigin {
    public LineReader read(ByteSupply input) {
        return new LineReader(
                new LineScanner(input, file.toString(), options, range.fromOffset(), range.toOffset()), this);
    }

    @Override
    public String name() {
        return range.name();
    }

    @Override
    public boolean startsFile() {
        return range.fromOffset() == 0;
    }

    @Override
    public boolean endsFile() {
        return range.toOffset() == Long.MAX_VALUE;
    }

    @Override
    public boolean isPipe() {
        return FileKind.ofUnchecked(file) == FileKind.OTHER;
    }

    @Override
    public LineReader openAtStart() throws IOException {
        return LineReader.ofFile(file, range.wholeFile(), options, lineNumbers);
    }

    @Override
    public Object position(long offset) {
        return range.between(offset, range.toOffset());
    }

    @Override
    public long lineEndsBefore() throws IOException {
        return lineNumbers.lineEndsBefore(range, file, options);
    }
}
