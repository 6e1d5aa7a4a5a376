package dev.penstock.io;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Brings one writer's records to the server in order, each once, and finds those that it rejects. */
final class Delivery<R> implements AutoCloseable {
    private static final int MAX_ATTEMPTS = 3;

    private final WriteAheadTarget<?, R> target;
    private final String writer;
    private final Consumer<BadRecordException> failures;
    private WriteAheadTarget.@Nullable Session<R> session;

    /** The number of the first record that no marker covers. */
    private long position;

    /** Rejections that an earlier execution recorded, and that are yet to be reported again. */
    private final NavigableMap<Long, String> recorded = new TreeMap<>();

    /** The most records to try at once. It falls with each rejection and doubles with each success. */
    private long reach = Integer.MAX_VALUE;

    Delivery(WriteAheadTarget<?, R> target, String writer, Consumer<BadRecordException> failures) {
        this.target = target;
        this.writer = writer;
        this.failures = failures;
    }

    /** Takes over from a writer of an earlier execution, which had at least got to record {@code first}. */
    void resume(long first) throws Exception {
        WriteAheadTarget.Progress progress = session().progress();
        if (progress.end() < first) {
            throw new IllegalStateException("Writer " + writer + " had committed " + first
                    + " records, but the server has"
                    + " markers for " + progress.end() + ": they were deleted, or this is another server. To go on"
                    + " without the output of the last checkpoint, use JobConfig.discardState for this sink.");
        }
        position = progress.end();
        recorded.putAll(progress.rejections());
    }

    /** Whether there is nothing to write or to report from record {@code first} to before {@code end}. */
    boolean isDone(long first, long end) {
        return position >= end && recorded.subMap(first, end).isEmpty();
    }

    /** Deals with the records of a chunk, whose first has the number {@code first}. */
    void deliver(long first, List<R> records, long settled) throws Exception {
        long end = first + records.size();
        recorded.subMap(first, end)
                .forEach((number, reason) ->
                        report(records.get((int) (number - first)), new RejectedException(reason, null)));
        // A transaction that is refused says nothing of which record is to blame, so the suspects are halved.
        long suspectsEnd = 0;
        while (position < end) {
            boolean searching = position < suspectsEnd;
            long count = searching ? Math.max(1, (suspectsEnd - position) / 2) : Math.min(reach, end - position);
            List<R> batch = records.subList((int) (position - first), (int) (position - first + count));
            try {
                write(new WriteAheadTarget.Marker(position, position + count, null, settled), batch);
                reach = searching ? reach : Math.min(Integer.MAX_VALUE, 2 * reach);
            } catch (RejectedException e) {
                reach = count;
                suspectsEnd = position + count;
                if (count == 1) {
                    report(batch.get(0), e);
                    write(new WriteAheadTarget.Marker(position, position + 1, e.getMessage(), settled), List.of());
                }
            }
        }
    }

    private void report(R record, RejectedException cause) {
        failures.accept(new BadRecordException(target.describe(record), cause));
    }

    /** A connection may drop before a commit or after it. Only the markers can tell which. */
    private void write(WriteAheadTarget.Marker marker, List<R> records) throws Exception {
        for (int attempt = 1; position < marker.end(); attempt++) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            long committed;
            try {
                committed = attempt == 1 ? position : session().progress().end();
                if (committed == position) {
                    session().write(marker, records);
                    committed = marker.end();
                }
            } catch (RejectedException | InterruptedException e) {
                throw e;
            } catch (Exception e) {
                disconnectAfter(e);
                if (attempt == MAX_ATTEMPTS) {
                    throw e;
                }
                continue;
            }
            if (committed != marker.end()) {
                throw new IllegalStateException(
                        "Writer " + writer + " is at record " + position + ", but its markers are" + " at " + committed
                                + ": another execution has taken over, or they were deleted.");
            }
            position = committed;
        }
    }

    private WriteAheadTarget.Session<R> session() throws Exception {
        if (session == null) {
            session = target.connect(writer);
        }
        return session;
    }

    private void disconnectAfter(Exception failure) {
        try {
            close();
        } catch (Exception e) {
            failure.addSuppressed(e);
        }
    }

    @Override
    public void close() throws Exception {
        WriteAheadTarget.Session<R> open = session;
        session = null;
        if (open != null) {
            open.close();
        }
    }
}
