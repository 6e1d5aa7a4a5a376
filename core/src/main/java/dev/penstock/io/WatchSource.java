package dev.penstock.io;

import dev.penstock.io.file.FileSelection;
import dev.penstock.io.text.TextOptions;
import dev.penstock.io.watch.WatchedRecords;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;

/** Reads the lines of files as they appear and grow; see {@link Sources#watchFiles(Path)}. Each option returns a new source. */
public final class WatchSource implements PartedSource<String> {
    private final WatchedRecords<String> lines;

    WatchSource(FileSelection selection, TextOptions options) {
        this.lines = new WatchedRecords<>(selection, options, new FileSource.PlainLines());
    }

    /** Sets the encoding, by default UTF-8. A line with bytes that are not valid in it is a bad record. */
    public WatchSource charset(Charset charset) {
        return new WatchSource(lines.selection(), lines.options().withCharset(charset));
    }

    /** Sets the length above which a line is a bad record, by default 64 MiB. */
    public WatchSource maxLineBytes(int bytes) {
        return new WatchSource(lines.selection(), lines.options().withMaxLineBytes(bytes));
    }

    @Override
    public String name() {
        return lines.name();
    }

    @Override
    public Guarantee guarantee() {
        return lines.guarantee();
    }

    @Override
    public List<Split> splits(ConnectorContext context) throws IOException {
        return lines.splits(context);
    }

    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) {
        return lines.resume(saved, context);
    }

    @Override
    public Parts<String> openParts(List<Split> splits, ConnectorContext context) {
        return lines.openParts(splits, context);
    }
}
