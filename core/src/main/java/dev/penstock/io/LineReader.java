package dev.penstock.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the lines of one split of a {@link FileSource}. An {@link InputFormat} builds its records from them. */
public final class LineReader implements SplitReader<String> {
    private final Path file;
    private final FileRange range;
    private final TextOptions options;
    private final LineNumbers lineNumbers;
    private final LineScanner scanner;

    private LineReader(ByteSupply input, Path file, FileRange range, TextOptions options, LineNumbers lineNumbers) {
        this.file = file;
        this.range = range;
        this.options = options;
        this.lineNumbers = lineNumbers;
        this.scanner = new LineScanner(input, file.toString(), options, range.fromOffset(), range.toOffset());
    }

    static LineReader ofFile(Path file, FileRange range, TextOptions options, LineNumbers lineNumbers)
            throws IOException {
        try {
            if (Files.size(file) < range.sizeBytes()) {
                throw new IOException("it has shrunk since the job started");
            }
            InputStream text = TextFile.open(file, options, LineScanner.inputOffset(range.fromOffset()));
            return new LineReader(ByteSupply.of(text), file, range, options, lineNumbers);
        } catch (IOException e) {
            throw TextFile.unreadable(file, e);
        }
    }

    static LineReader ofPipe(Path pipe, FileRange range, TextOptions options, ConnectorContext context) {
        ByteSupply input = new BackgroundSupply(() -> TextFile.open(pipe, options, 0), context);
        return new LineReader(input, pipe, range, options, new LineNumbers());
    }

    /** Whether this reader was opened at the start of its file, and so gives any header first. */
    public boolean startsFile() {
        return range.fromOffset() == 0;
    }

    /** Whether this reader's last line is the last of its file. */
    public boolean endsFile() {
        return range.toOffset() == Long.MAX_VALUE;
    }

    /** Whether the input is a pipe, which {@link #openAtStart} cannot read again. */
    public boolean isPipe() {
        return !Files.isRegularFile(file);
    }

    /** The name of the file within the source's directory. */
    public String fileName() {
        return range.name();
    }

    /** Opens another reader at the start of the file, for the header that this one lacks. The caller closes it. */
    public LineReader openAtStart() throws IOException {
        return ofFile(file, range.wholeFile(), options, lineNumbers);
    }

    /** What ended the last line: LF, CR LF, or nothing at the end of the file. */
    public String lineEnding() {
        return scanner.lineEnding();
    }

    @Override
    public boolean hasNext() throws IOException {
        return scanner.hasNext();
    }

    @Override
    public @Nullable String next() throws BadRecordException {
        return scanner.next();
    }

    @Override
    public boolean isFinished() {
        return scanner.isFinished();
    }

    @Override
    public Object position() {
        return range.between(scanner.position(), range.toOffset());
    }

    @Override
    public String location() {
        return location(0);
    }

    /** The location of the line that comes {@code shift} lines after the last one read; negative for an earlier one. */
    public String location(long shift) {
        try {
            return range.name() + " line "
                    + scanner.lineNumber(lineNumbers.lineEndsBefore(range, file, options) + shift);
        } catch (IOException e) {
            return range.name() + " before offset " + scanner.position();
        }
    }

    @Override
    public void close() throws IOException {
        scanner.close();
    }
}
