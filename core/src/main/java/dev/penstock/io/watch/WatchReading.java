package dev.penstock.io.watch;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.InputFormat;
import dev.penstock.io.LineReader;
import dev.penstock.io.SplitReader;
import dev.penstock.io.text.ByteSupply;
import dev.penstock.io.text.LineOrigin;
import dev.penstock.io.text.LineScanner;
import dev.penstock.io.text.TextOptions;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the records that one watched file has in this round, and moves its tail past each whole one. */
final class WatchReading<T> {
    private final Tails tails;
    private final Tail tail;
    private final Path file;
    private final TextOptions options;
    private final long lineEndsBefore;
    private final LineScanner scanner;

    /** Null if the file was rotated while its header was read. */
    private final @Nullable SplitReader<T> records;

    private record Supply(TailBytes bytes) implements ByteSupply {
        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return bytes.read(into, offset, length);
        }

        @Override
        public void close() throws IOException {
            bytes.close();
        }
    }

    WatchReading(Tails tails, Tail tail, Path directory, TextOptions options, InputFormat<T> format) throws Exception {
        this.tails = tails;
        this.tail = tail;
        this.file = directory.resolve(tail.sighting().name());
        this.options = options;
        this.lineEndsBefore = tail.lineEnds();
        this.scanner = scan(tail.offset(), lineEndsBefore);
        SplitReader<T> opened = null;
        try {
            opened = format.read(new LineReader(scanner, new Origin(lineEndsBefore)));
        } catch (Exception e) {
            if (!tail.isCutShort()) {
                scanner.close();
                throw e;
            }
        }
        this.records = opened;
    }

    private LineScanner scan(long offset, long lineEnds) throws IOException {
        TailBytes bytes = tails.open(tail, offset, lineEnds == 0);
        return new LineScanner(new Supply(bytes), file.toString(), options, bytes.start(), Long.MAX_VALUE);
    }

    boolean hasNext() throws Exception {
        return records != null && !tail.isCutShort() && records.hasNext();
    }

    @Nullable
    T next() throws Exception {
        try {
            return requireNonNull(records).next();
        } finally {
            if (hasPosition()) {
                tail.readTo(scanner.position(), lineEndsBefore + scanner.lineEnds());
            }
        }
    }

    /** Notes that all whole records are read. One that is half written is read again when the file has grown. */
    void exhaust() {
        if (hasPosition()) {
            tail.readTo(scanner.position(), lineEndsBefore + scanner.lineEnds());
        }
        tail.exhaust();
    }

    boolean hasPosition() {
        return records == null || records.hasPosition();
    }

    @Nullable
    String location() {
        return records == null ? null : records.location();
    }

    void close() throws Exception {
        (records == null ? scanner : records).close();
    }

    private final class Origin implements LineOrigin {
        private final long lineEnds;

        Origin(long lineEnds) {
            this.lineEnds = lineEnds;
        }

        @Override
        public String name() {
            return tail.sighting().name();
        }

        @Override
        public boolean startsFile() {
            return lineEnds == 0;
        }

        @Override
        public boolean endsFile() {
            return true;
        }

        @Override
        public boolean isPipe() {
            return false;
        }

        @Override
        public LineReader openAtStart() throws IOException {
            return new LineReader(scan(0, 0), new Origin(0));
        }

        @Override
        public Object position(long offset) {
            return offset;
        }

        @Override
        public long lineEndsBefore() {
            return lineEnds;
        }
    }
}
