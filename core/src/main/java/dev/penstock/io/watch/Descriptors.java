package dev.penstock.io.watch;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the files that were last used open, so that they can be read to their end if they are moved away or deleted. */
final class Descriptors implements Closeable {
    private static final int MAX_OPEN = 256;
    private static final int MIN_OPEN_PER_SPLIT = 8;

    private final Folder folder;
    private final int maxOpenPerSplit;

    /** Kept apart, so that tasks need no lock between looks. */
    private final List<Map<Tail, OpenFile>> bySplit = new ArrayList<>();

    Descriptors(Folder folder, int splits) {
        this.folder = folder;
        this.maxOpenPerSplit = Math.max(MIN_OPEN_PER_SPLIT, MAX_OPEN / splits);
        while (bySplit.size() < splits) {
            bySplit.add(new LinkedHashMap<>(16, 0.75f, true));
        }
    }

    private Map<Tail, OpenFile> poolOf(Tail tail) {
        return bySplit.get(tail.split(bySplit.size()));
    }

    /** The tail's file. Null if that is not open, and no longer has its name. */
    @Nullable
    OpenFile of(Tail tail) throws IOException {
        return of(tail, tail.sighting().name());
    }

    @Nullable
    OpenFile of(Tail tail, String name) throws IOException {
        Map<Tail, OpenFile> open = poolOf(tail);
        OpenFile file = open.get(tail);
        if (file == null) {
            makeRoom(open);
            file = OpenFile.open(folder, name, tail.sighting().key());
            if (file != null) {
                open.put(tail, file);
            }
        }
        return file;
    }

    boolean holds(Tail tail) {
        return poolOf(tail).containsKey(tail);
    }

    /** Spares files whose unread lines could not be reached again. */
    private void makeRoom(Map<Tail, OpenFile> open) throws IOException {
        Iterator<Map.Entry<Tail, OpenFile>> eldest = open.entrySet().iterator();
        while (open.size() >= maxOpenPerSplit && eldest.hasNext()) {
            Map.Entry<Tail, OpenFile> entry = eldest.next();
            if (entry.getKey().place == Tail.Place.LISTED || entry.getKey().exhausted) {
                entry.getValue().close();
                eldest.remove();
            }
        }
    }

    void release(Tail tail) throws IOException {
        OpenFile file = poolOf(tail).remove(tail);
        if (file != null) {
            file.close();
        }
    }

    @Override
    public void close() throws IOException {
        for (Map<Tail, OpenFile> open : bySplit) {
            for (Tail tail : List.copyOf(open.keySet())) {
                release(tail);
            }
        }
    }
}
