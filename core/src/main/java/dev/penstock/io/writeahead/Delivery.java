package dev.penstock.io.writeahead;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.RejectedException;
import dev.penstock.io.WriteAheadTarget;
import java.time.InstantSource;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Brings one writer's records to the server in order, each once, and finds those that it rejects. */
public final class Delivery<R> implements AutoCloseable {
    private static final int MAX_ATTEMPTS = 3;

    private final WriteAheadTarget<?, R> target;
    private final String writer;
    private final Consumer<BadRecordException> failures;
    private final InstantSource clock;
    private final TransactionSize size;
    private WriteAheadTarget.@Nullable Session<R> session;

    /** The number of the first record that no marker covers. */
    private long position;

    /** Rejections that an earlier execution recorded, and that are yet to be reported again. */
    private final NavigableMap<Long, String> recorded = new TreeMap<>();

    /** Why the restored records that are left cannot be written at all. */
    private @Nullable RejectedException misfit;

    /** The most records to try at once. It falls with each rejection and doubles with each success. */
    private long reach = Integer.MAX_VALUE;

    public Delivery(
            WriteAheadTarget<?, R> target, String writer, Consumer<BadRecordException> failures, InstantSource clock) {
        this.target = target;
        this.writer = writer;
        this.failures = failures;
        this.clock = clock;
        this.size = new TransactionSize(target.maxTransactionBytes());
    }

    /** Takes over from a writer of an earlier execution, whose records from {@code first} to before {@code end} are pending. */
    public void resume(long first, long end) throws Exception {
        try {
            target.checkServer();
        } catch (RejectedException e) {
            position = first;
            misfit = new RejectedException(
                    "Nothing tells which of " + (end - first) + " records in the checkpoint have been written. "
                            + e.getMessage() + " Go back to their server until they are. If the job was suspended, they"
                            + " all have been, and JobConfig.discardState for this sink loses nothing.",
                    e);
            return;
        }
        WriteAheadTarget.Progress progress = session().progress();
        if (progress.end() < first) {
            throw new IllegalStateException("Writer " + writer + " had committed " + first
                    + " records, but the server has markers for " + progress.end()
                    + ": they were deleted, or this is another server. To go on"
                    + " without the output of the last checkpoint, use JobConfig.discardState for this sink.");
        }
        position = progress.end();
        recorded.putAll(progress.rejections());
        if (position < end) {
            try {
                session().checkDestination();
            } catch (RejectedException e) {
                misfit = new RejectedException(
                        (end - position) + " records in the checkpoint wait for a destination that no longer takes"
                                + " them. Put it back as it was until they are written. " + e.getMessage(),
                        e);
            }
        }
    }

    /** Deals with those of an output's records that no marker covers, and reports its recorded rejections. */
    public void deliver(LoggedRecords<R> records) throws Exception {
        long end = records.output.end();
        long settled = records.output.settled();
        recorded.subMap(records.output.first(), end)
                .forEach((number, reason) -> report(records.numbered(number), new RejectedException(reason, null)));
        // These need no markers: a restore takes their reports back, and finds out afresh whether they can be written.
        while (misfit != null && position < end) {
            report(records.numbered(position++), misfit);
        }
        // A transaction that is refused says nothing of which record is to blame, so the suspects are halved.
        long suspectsEnd = 0;
        while (position < end) {
            boolean searching = position < suspectsEnd;
            long fitting = records.endAfter(position, size.bytes()) - position;
            long count = searching ? Math.max(1, (suspectsEnd - position) / 2) : Math.min(reach, fitting);
            long startMillis = clock.millis();
            try {
                write(
                        new WriteAheadTarget.Marker(position, position + count, null, settled),
                        records.slice(position, (int) count));
                reach = searching ? reach : Math.min(Integer.MAX_VALUE, 2 * reach);
                size.took(clock.millis() - startMillis, count == fitting && position < end);
            } catch (RejectedException e) {
                reach = count;
                suspectsEnd = position + count;
                if (count == 1) {
                    report(records.numbered(position), e);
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
                System.getLogger("dev.penstock")
                        .log(System.Logger.Level.WARNING, "Writer " + writer + " connects again after " + e);
                continue;
            }
            if (committed != marker.end()) {
                throw new IllegalStateException(
                        "Writer " + writer + " is at record " + position + ", but its markers are at " + committed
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
