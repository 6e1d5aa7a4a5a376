package dev.penstock.io.file;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Cuts files into splits, so that tasks which take them in turn get even work. */
public final class FileSplitter {
    /** Below this, opening a split costs more than sharing it gains. */
    private static final long MIN_SPLIT_BYTES = 512 << 10;

    /** Keeps splits small enough to be shared out again when a job resumes with more tasks. */
    private static final long MAX_SPLIT_BYTES = 64 << 20;

    private final int tasks;
    private final List<List<FileRange>> files = new ArrayList<>();

    public FileSplitter(int tasks) {
        this.tasks = tasks;
    }

    public static boolean isWorthCutting(FileRange file) {
        return file.sizeBytes() >= 2 * MIN_SPLIT_BYTES;
    }

    public void addWhole(FileRange file) {
        files.add(List.of(file));
    }

    /** Adds a file as equal pieces; if it is large enough, the same number for each task. */
    public void addInPieces(FileRange file) {
        files.add(equalPieces(file));
    }

    /** Adds a file as nearly equal pieces, each of which starts at a position of {@code skimmer}. */
    public void addInPieces(FileRange file, SplitReader<?> skimmer) throws Exception {
        List<FileRange> pieces = new ArrayList<>();
        long from = 0;
        for (FileRange wanted : equalPieces(file)) {
            long cut = wanted.fromOffset() > from ? skimTo(wanted.fromOffset(), skimmer) : from;
            if (cut > from && cut < file.sizeBytes()) {
                pieces.add(file.between(from, cut));
                from = cut;
            }
        }
        pieces.add(file.between(from, Long.MAX_VALUE));
        files.add(pieces);
    }

    private static long skimTo(long offset, SplitReader<?> skimmer) throws Exception {
        while (skimmer.hasNext()) {
            try {
                skimmer.next();
            } catch (BadRecordException e) {
                continue; // The task that reads this piece reports it.
            }
            if (skimmer.hasPosition() && skimmer.position() instanceof FileRange rest && rest.fromOffset() >= offset) {
                return rest.fromOffset();
            }
        }
        return Long.MAX_VALUE;
    }

    private List<FileRange> equalPieces(FileRange file) {
        long rounds = (file.sizeBytes() - 1) / (MAX_SPLIT_BYTES * tasks) + 1;
        long count = Math.min(rounds * tasks, file.sizeBytes() / MIN_SPLIT_BYTES);
        long pieceBytes = file.sizeBytes() / count;
        List<FileRange> pieces = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            pieces.add(file.between(i * pieceBytes, i == count - 1 ? Long.MAX_VALUE : (i + 1) * pieceBytes));
        }
        return pieces;
    }

    /** For one task the splits come in the order added; for several, the largest first. */
    public List<Split> splits() {
        if (tasks > 1 && files.size() > 1) {
            files.sort(Comparator.comparingLong(pieces -> -pieces.get(0).lengthBytes()));
        }
        List<Split> splits = new ArrayList<>();
        for (List<FileRange> pieces : files) {
            for (FileRange piece : pieces) {
                splits.add(
                        new Split(pieces.size() == 1 ? piece.name() : piece.name() + '@' + piece.fromOffset(), piece));
            }
        }
        return splits;
    }
}
