package dev.penstock.io;

import java.io.IOException;
import java.nio.file.Path;

/** A range of a file that does not change, or a pipe. */
record RangeOrigin(Path file, FileRange range, TextOptions options, LineNumbers lineNumbers) implements LineOrigin {
    LineReader read(ByteSupply input) {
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
