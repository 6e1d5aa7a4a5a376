package dev.penstock.io;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;

/** Reads the lines of files as they appear and grow; see {@link Sources#watchFiles(Path)}. Each option returns a new source. */
public final class WatchSource implements StreamSource<String> {
    private final FileSelection selection;
    private final TextOptions options;

    WatchSource(FileSelection selection, TextOptions options) {
        if (!options.hasByteLines()) {
            throw new IllegalArgumentException("Files in " + options.charsetName()
                    + " cannot be watched, since their lines cannot be read one by one. Use Sources.files, or UTF-8.");
        }
        this.selection = selection;
        this.options = options;
    }

    /** Sets the encoding, by default UTF-8. A line with bytes that are not valid in it is a bad record. */
    public WatchSource charset(Charset charset) {
        return new WatchSource(selection, options.withCharset(charset));
    }

    /** Sets the length above which a line is a bad record, by default 64 MiB. */
    public WatchSource maxLineBytes(int bytes) {
        return new WatchSource(selection, options.withMaxLineBytes(bytes));
    }

    @Override
    public String name() {
        return "watchFilesSource";
    }

    @Override
    public int maxParallelism() {
        return 1;
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public List<Split> splits(ConnectorContext context) throws IOException {
        selection.requireExists();
        if (selection.isPipe()) {
            throw new IllegalArgumentException(selection.path() + " is a pipe. Read it with Sources.files.");
        }
        return List.of(new Split("0", new WatchPosition(List.of())));
    }

    @Override
    public SplitReader<String> open(Split split, ConnectorContext context) {
        return new WatchReader(selection, options, (WatchPosition) split.position(), context.clock());
    }
}
