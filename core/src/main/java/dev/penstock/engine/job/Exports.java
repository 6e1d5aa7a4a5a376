package dev.penstock.engine.job;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.checkpoint.CheckpointDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The requests to export a running job's checkpoint. Any thread asks; they are served while no file is being deleted. */
final class Exports {
    record Request(CheckpointDirectory target, CompletableFuture<Boolean> done) {
        void serve(CheckpointDirectory source) {
            try {
                source.exportTo(target);
                done.complete(true);
            } catch (IOException e) {
                if (!Thread.currentThread().isInterrupted()) { // After a cancel, the one who asked makes the copy.
                    fail(e);
                }
            } catch (RuntimeException e) {
                done.completeExceptionally(e);
            }
        }

        void fail(IOException cause) {
            done.completeExceptionally(new UncheckedIOException(cause));
        }
    }

    private final List<Request> requests = new ArrayList<>();
    private boolean closed;

    synchronized CompletableFuture<Boolean> request(CheckpointDirectory target) {
        Request request = new Request(target, new CompletableFuture<>());
        requests.add(request);
        if (closed) {
            close();
        }
        return request.done;
    }

    /** The requests that have no answer yet. */
    synchronized List<Request> open() {
        requests.removeIf(request -> request.done.isDone());
        return List.copyOf(requests);
    }

    void serveAll(@Nullable CheckpointDirectory source) {
        open().forEach(request -> request.serve(requireNonNull(source)));
    }

    /** Leaves the open requests, and any later ones, to those who made them. */
    synchronized void close() {
        closed = true;
        requests.forEach(request -> request.done.complete(false));
    }
}
