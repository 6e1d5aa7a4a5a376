package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at the watched files from time to time, and reads what is new in them, the oldest file first. */
final class WatchReader implements SplitReader<String> {
    private static final long MIN_PAUSE_MILLIS = 100;

    /** A look takes some microseconds a file. Pausing in proportion keeps an idle job idle in a large directory. */
    private static final int FILES_PER_PAUSE_MILLI = 2;

    /** Among files of the same age, app.log.2 precedes app.log.1 and app.log. */
    private static final Comparator<WatchedFile> OLDEST_FIRST = Comparator.comparingLong(WatchedFile::ageMillis)
            .thenComparing(WatchedFile::stem)
            .thenComparing(file -> file.sighting().name(), Comparator.reverseOrder());

    private final Path directory;
    private final TextOptions options;
    private final InstantSource clock;
    private final RotationTracker tracker;
    private final Deque<RotationTracker.Text> unread = new ArrayDeque<>();
    private @Nullable Reading reading;
    private @Nullable Long lastLookMillis;

    private record Reading(RotationTracker.Text text, LineScanner scanner) {
        WatchedFile progress() {
            return text.file.readTo(scanner.position(), scanner.lineEnds());
        }
    }

    WatchReader(FileSelection selection, TextOptions options, WatchPosition position, InstantSource clock) {
        this.directory = selection.directory();
        this.options = options;
        this.clock = clock;
        this.tracker = new RotationTracker(selection, directory, position.files(), clock.millis());
    }

    @Override
    public boolean hasNext() throws IOException {
        if (reading == null && unread.isEmpty()) {
            lookIfDue();
        }
        while (reading != null || !unread.isEmpty()) {
            RotationTracker.Text text = reading == null ? unread.remove() : reading.text();
            if (hasLine(text)) {
                return true;
            }
        }
        return false;
    }

    private void lookIfDue() throws IOException {
        long nowMillis = clock.millis();
        long pauseMillis = Math.max(MIN_PAUSE_MILLIS, tracker.texts().size() / FILES_PER_PAUSE_MILLI);
        if (lastLookMillis == null || Math.abs(nowMillis - lastLookMillis) >= pauseMillis) {
            lastLookMillis = nowMillis;
            tracker.update(nowMillis);
            tracker.texts().stream()
                    .filter(RotationTracker.Text::mayHaveLines)
                    .sorted(Comparator.comparing(text -> text.file, OLDEST_FIRST))
                    .forEachOrdered(unread::add);
        }
    }

    private boolean hasLine(RotationTracker.Text text) throws IOException {
        if (reading == null) {
            long offset = text.file.offset();
            Path file = directory.resolve(text.sighting().name());
            ByteSupply input = WatchedBytes.open(file, text.sighting(), LineScanner.inputOffset(offset));
            if (input == null) {
                unread.clear(); // Rotation is under way, and newer files must not overtake this one.
                return false;
            }
            reading = new Reading(text, new LineScanner(input, file.toString(), options, offset, Long.MAX_VALUE));
        }
        if (reading.scanner().hasNext()) {
            return true;
        }
        text.file = reading.progress();
        text.exhausted = true;
        close();
        return false;
    }

    @Override
    public @Nullable String next() throws BadRecordException {
        return requireNonNull(reading).scanner().next();
    }

    @Override
    public boolean isFinished() {
        return false;
    }

    @Override
    public Object position() {
        List<WatchedFile> files = new ArrayList<>();
        for (RotationTracker.Text text : tracker.texts()) {
            files.add(reading != null && reading.text() == text ? reading.progress() : text.file);
        }
        return new WatchPosition(files);
    }

    @Override
    public @Nullable String location() {
        if (reading == null) {
            return null;
        }
        WatchedFile file = reading.text().file;
        return file.sighting().name() + " line " + reading.scanner().lineNumber(file.lineEnds());
    }

    @Override
    public void close() throws IOException {
        if (reading != null) {
            LineScanner scanner = reading.scanner();
            reading = null;
            scanner.close();
        }
    }
}
