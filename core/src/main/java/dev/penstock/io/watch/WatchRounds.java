package dev.penstock.io.watch;

import dev.penstock.io.InputFormat;
import dev.penstock.io.PartedSource;
import dev.penstock.io.Split;
import dev.penstock.io.WatchSource;
import dev.penstock.io.file.FileSelection;
import dev.penstock.io.text.TextOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the tasks of a {@link WatchSource} share. A round reads each file as far as one look saw it, and no further, so no
 * file gets ahead of one that is not yet listed.
 */
final class WatchRounds<T> implements PartedSource.Parts<T> {
    private static final long MIN_PAUSE_MILLIS = 100;

    /** A look takes some microseconds a file. Pausing in proportion keeps an idle job idle in a large directory. */
    private static final int FILES_PER_PAUSE_MILLI = 2;

    private final Path directory;
    private final TextOptions options;
    private final InputFormat<T> format;
    private final InstantSource clock;
    private final Tails tails;
    private final int splits;
    private int openReaders;
    private @Nullable Long lastLookMillis;

    WatchRounds(
            FileSelection selection,
            TextOptions options,
            InputFormat<T> format,
            List<Split> splits,
            InstantSource clock) {
        this.directory = selection.directory();
        this.options = options;
        this.format = format;
        this.clock = clock;
        this.splits = splits.size();
        List<Tail> saved = WatchPosition.filesOf(splits).stream()
                .map(WatchedFile::restored)
                .toList();
        this.tails = new Tails(
                WatchedFolder.of(selection), saved, WatchPosition.seenMillisOf(splits), splits.size(), clock.millis());
    }

    @Override
    public synchronized PartedSource.Reader<T> open(int split) {
        openReaders++;
        return new WatchReader<>(this, split);
    }

    @Override
    public synchronized PartedSource.@Nullable Round nextRound() throws IOException {
        long nowMillis = clock.millis();
        long pauseMillis = Math.max(MIN_PAUSE_MILLIS, tails.all().size() / FILES_PER_PAUSE_MILLI);
        if (lastLookMillis != null && Math.abs(nowMillis - lastLookMillis) < pauseMillis) {
            return null;
        }
        lastLookMillis = nowMillis;
        List<List<Tail>> bySplit = new ArrayList<>();
        while (bySplit.size() < splits) {
            bySplit.add(new ArrayList<>());
        }
        tails.look(nowMillis).forEach(tail -> bySplit.get(tail.split(splits)).add(tail));
        return new PartedSource.Round(bySplit, tails.isComplete());
    }

    /** Called by the task that has the tail. */
    WatchReading<T> read(Tail tail) throws Exception {
        return new WatchReading<>(tails, tail, directory, options, format);
    }

    synchronized WatchPosition position(int split) {
        List<WatchedFile> files = new ArrayList<>();
        for (Tail tail : tails.all()) {
            if (tail.split(splits) == split && tail.isWorthSaving()) {
                files.add(WatchedFile.of(tail));
            }
        }
        return new WatchPosition(files, tails.seenMillis());
    }

    synchronized void readerClosed() throws IOException {
        if (--openReaders == 0) {
            tails.close();
        }
    }
}
