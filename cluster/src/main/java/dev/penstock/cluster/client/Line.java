package dev.penstock.cluster.client;

import com.hazelcast.core.HazelcastException;
import com.hazelcast.core.HazelcastInstance;
import dev.penstock.cluster.control.Call;
import dev.penstock.cluster.control.Request;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;

/** Sends requests to the oldest member, and again to its successor if it is lost. */
final class Line {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final long RETRY_MILLIS = 200;

    private final HazelcastInstance hazelcast;

    /** No member could be asked. */
    static final class UnreachableException extends IllegalStateException {
        UnreachableException(Throwable cause) {
            super(
                    "The cluster has not answered for " + PATIENCE.toSeconds() + " s (" + cause
                            + "). Check that its members run.",
                    cause);
        }
    }

    Line(HazelcastInstance hazelcast) {
        this.hazelcast = hazelcast;
    }

    <R> R ask(Request<R> request) {
        Call call = new Call(request);
        Long deadlineNanos = null;
        try {
            while (true) {
                if (!hazelcast.getLifecycleService().isRunning()) {
                    throw new IllegalStateException("The engine is closed");
                }
                byte[] reply;
                try {
                    reply = hazelcast
                            .getExecutorService(Call.EXECUTOR)
                            .submitToMember(
                                    call,
                                    hazelcast
                                            .getCluster()
                                            .getMembers()
                                            .iterator()
                                            .next())
                            .get();
                } catch (ExecutionException | HazelcastException | IllegalStateException | NoSuchElementException e) {
                    deadlineNanos = deadlineNanos != null ? deadlineNanos : System.nanoTime() + PATIENCE.toNanos();
                    if (System.nanoTime() > deadlineNanos) {
                        throw new UnreachableException(
                                e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e);
                    }
                    Thread.sleep(RETRY_MILLIS);
                    continue;
                }
                return Call.answerTo(request, reply);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for the cluster");
        }
    }
}
