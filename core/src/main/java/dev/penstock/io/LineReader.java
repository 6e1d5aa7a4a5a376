package dev.penstock.io;

import dev.penstock.io.file.FileRange;
import dev.penstock.io.file.LineNumbers;
import dev.penstock.io.file.RangeOrigin;
import dev.penstock.io.text.BackgroundSupply;
import dev.penstock.io.text.ByteSupply;
import dev.penstock.io.text.LineOrigin;
import dev.penstock.io.text.LineScanner;
import dev.penstock.io.text.TextFile;
import dev.penstock.io.text.TextOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines of one split of a {@link FileSource}, or those that a watched file has gained.
 * An {@link InputFormat} builds its records from them.
 */
public final class LineReader implements SplitReader<String> {
    private final LineScanner scanner;
    private final LineOrigin origin;

    /** Internal: reads what a scanner finds. */
    public LineReader(LineScanner scanner, LineOrigin origin) {
        this.scanner = scanner;
        this.origin = origin;
    }

    /** Internal: reads a range of a file. */
    public static LineReader ofFile(Path file, FileRange range, TextOptions options, LineNumbers lineNumbers)
            throws IOException {
        try {
            if (Files.size(file) < range.sizeBytes()) {
                throw new IOException("it has shrunk since the job started");
            }
            InputStream text = TextFile.open(file, options, LineScanner.inputOffset(range.fromOffset()));
            return new RangeOrigin(file, range, options, lineNumbers).read(ByteSupply.of(text));
        } catch (IOException e) {
            throw TextFile.unreadable(file, e);
        }
    }

    static LineReader ofPipe(Path pipe, FileRange range, TextOptions options, ConnectorContext context) {
        ByteSupply input = new BackgroundSupply(() -> TextFile.open(pipe, options, 0), context);
        return new RangeOrigin(pipe, range, options, new LineNumbers()).read(input);
    }

    /** Whether this reader was opened at the start of its file, and so gives any header first. */
    public boolean startsFile() {
        return origin.startsFile();
    }

    /** Whether this reader's last line is the last of its file. */
    public boolean endsFile() {
        return origin.endsFile();
    }

    /** Whether the input is a pipe, which {@link #openAtStart} cannot read again. */
    public boolean isPipe() {
        return origin.isPipe();
    }

    /** The name of the file within the source's directory. */
    public String fileName() {
        return origin.name();
    }

    /** Opens another reader at the start of the file, for the header that this one lacks. The caller closes it. */
    public LineReader openAtStart() throws IOException {
        return origin.openAtStart();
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
        return origin.position(scanner.position());
    }

    @Override
    public String location() {
        return location(0);
    }

    /** The location of the line that comes {@code shift} lines after the last one read; negative for an earlier one. */
    public String location(long shift) {
        try {
            return origin.name() + " line " + scanner.lineNumber(origin.lineEndsBefore() + shift);
        } catch (IOException e) {
            return origin.name() + " before offset " + scanner.position();
        }
    }

    @Override
    public void close() throws IOException {
        scanner.close();
    }
}
