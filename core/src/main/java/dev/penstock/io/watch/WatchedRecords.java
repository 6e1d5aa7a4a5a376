package dev.penstock.io.watch;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.InputFormat;
import dev.penstock.io.PartedSource;
import dev.penstock.io.Split;
import dev.penstock.io.file.FileSelection;
import dev.penstock.io.text.TextOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Watched files, read in some format. */
public record WatchedRecords<T>(FileSelection selection, TextOptions options, InputFormat<T> format)
        implements PartedSource<T> {
    public WatchedRecords {
        if (!options.hasByteLines()) {
            throw new IllegalArgumentException("Files in " + options.charsetName()
                    + " cannot be watched, since their lines cannot be read one by one. Use Sources.files, or UTF-8.");
        }
    }

    @Override
    public String name() {
        return "watchFilesSource";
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
        return resume(List.of(), context);
    }

    /** Deals the files out anew, so that any parallelism will do. */
    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) {
        int count = context.members() == 1 && Files.isDirectory(selection.root()) ? context.parallelism() : 1;
        List<WatchedFile> files = WatchPosition.filesOf(saved);
        Long seenMillis = WatchPosition.seenMillisOf(saved);
        List<Split> splits = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int split = i;
            List<WatchedFile> share = files.stream()
                    .filter(file -> Tail.split(file.firstName(), count) == split)
                    .toList();
            splits.add(new Split(Integer.toString(split), new WatchPosition(new ArrayList<>(share), seenMillis)));
        }
        return splits;
    }

    @Override
    public Parts<T> openParts(List<Split> splits, ConnectorContext context) {
        return new WatchRounds<>(selection, options, format, splits, context.clock());
    }
}
