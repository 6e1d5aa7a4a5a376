package dev.penstock.io;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Reads the only split of a {@link PartedSource} one part after another, for a caller that knows nothing of parts. */
final class PartsInOrder<T> implements SplitReader<T> {
    private final PartedSource.Parts<T> parts;
    private final PartedSource.Reader<T> reader;
    private final Deque<Object> unread = new ArrayDeque<>();

    PartsInOrder(PartedSource.Parts<T> parts) {
        this.parts = parts;
        this.reader = parts.open(0);
    }

    @Override
    public boolean hasNext() throws Exception {
        if (hasNextInRound()) {
            return true;
        }
        PartedSource.Round round = parts.nextRound();
        if (round != null) {
            reader.choose(null);
            unread.addAll(round.partsBySplit().get(0));
        }
        return hasNextInRound();
    }

    private boolean hasNextInRound() throws Exception {
        while (!reader.hasNext()) {
            if (reader.wasCutShort() || unread.isEmpty()) {
                unread.clear();
                return false;
            }
            reader.choose(unread.remove());
        }
        return true;
    }

    @Override
    public @Nullable T next() throws Exception {
        return reader.next();
    }

    @Override
    public boolean isFinished() {
        return false;
    }

    @Override
    public boolean hasPosition() {
        return reader.hasPosition();
    }

    @Override
    public Object position() throws Exception {
        return reader.position();
    }

    @Override
    public @Nullable String location() {
        return reader.location();
    }

    @Override
    public void close() throws Exception {
        reader.close();
    }
}
