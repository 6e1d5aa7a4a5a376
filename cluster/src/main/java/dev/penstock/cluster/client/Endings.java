package dev.penstock.cluster.client;

import com.hazelcast.core.HazelcastInstance;
import dev.penstock.cluster.control.Request;
import dev.penstock.cluster.data.JobRecord;
import dev.penstock.cluster.run.MemberServices;
import dev.penstock.cluster.wire.Encoding;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Waits for jobs to end. The cluster announces it; since an announcement can be lost with a member, this also asks. */
final class Endings implements AutoCloseable {
    private static final long ASK_INTERVAL_MILLIS = 1000;

    private final Line line;
    private final Map<String, CompletableFuture<JobRecord>> awaited = new ConcurrentHashMap<>();
    private final ScheduledExecutorService asker =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "penstock-endings"));

    @SuppressWarnings("FutureReturnValueIgnored") // It is cancelled with its executor.
    Endings(HazelcastInstance hazelcast, Line line) {
        this.line = line;
        hazelcast
                .<byte[]>getTopic(MemberServices.ENDED_TOPIC)
                .addMessageListener(
                        message -> heard(Encoding.INTERNAL.decode(message.getMessageObject(), 0, JobRecord.class)));
        asker.scheduleWithFixedDelay(
                () -> awaited.keySet().forEach(this::ask),
                ASK_INTERVAL_MILLIS,
                ASK_INTERVAL_MILLIS,
                TimeUnit.MILLISECONDS);
    }

    /** Completes with the last record of a job. */
    synchronized CompletableFuture<JobRecord> of(String id) {
        if (asker.isShutdown()) {
            return CompletableFuture.failedFuture(closed());
        }
        CompletableFuture<JobRecord> ending = awaited.computeIfAbsent(id, key -> new CompletableFuture<>());
        asker.execute(() -> ask(id));
        return ending;
    }

    private void ask(String id) {
        try {
            heard(line.ask(new Request.Describe(id)));
        } catch (Line.UnreachableException | UncheckedIOException | CancellationException e) {
            // The job comes back with the cluster.
        } catch (RuntimeException e) {
            Optional.ofNullable(awaited.remove(id)).ifPresent(ending -> ending.completeExceptionally(e));
        }
    }

    /** Users' callbacks must not hold up the threads that hear of other jobs. */
    @SuppressWarnings("FutureReturnValueIgnored") // It is the same future.
    private void heard(JobRecord job) {
        CompletableFuture<JobRecord> ending = job.status().isTerminal() ? awaited.remove(job.id()) : null;
        if (ending != null) {
            ending.completeAsync(() -> job);
        }
    }

    private static CancellationException closed() {
        return new CancellationException("The connection to the cluster was closed. The job goes on there.");
    }

    @Override
    public synchronized void close() {
        awaited.values().forEach(ending -> ending.completeExceptionally(closed()));
        asker.shutdownNow();
    }
}
