package dev.penstock.tset;

import static java.util.Objects.requireNonNull;

import dev.penstock.Penstock;
import dev.penstock.cluster.LocalCluster;
import dev.penstock.cluster.control.ClassPath;
import dev.penstock.engine.task.Log;
import dev.penstock.internal.Cleanup;
import dev.penstock.job.JobFailedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The member processes of one submission and their temporary directory, which go when it ends or this process does. */
final class WorkerProcesses implements AutoCloseable {
    private final ComputeResource resource;
    private final Path directory;
    private final Thread hook = new Thread(this::end, "penstock-workers");
    private volatile @Nullable LocalCluster cluster;
    private volatile boolean ending;

    WorkerProcesses(ComputeResource resource) throws IOException {
        resource.checkAvailable();
        this.resource = resource;
        this.directory = Files.createTempDirectory("penstock-workers-");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /**
     * Starts the processes and connects to them. They have the submitter's whole class path, so all runs see the same
     * classes. The engine closes if a process ends, since it would otherwise wait for the cluster to come back.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback only closes.
    Penstock start() throws IOException, InterruptedException {
        LocalCluster started = LocalCluster.builder(directory)
                .members(resource.instances())
                .heapMegabytes(resource.ramMegabytes())
                .processors(resource.processors())
                .jvmOptions("-XX:+ExitOnOutOfMemoryError")
                .classPath(List.copyOf(ClassPath.of(Thread.currentThread().getContextClassLoader())))
                .start();
        cluster = started;
        Penstock engine = Penstock.connect(started.clientConfig());
        for (ProcessHandle process : started.processes()) {
            process.onExit().thenRun(() -> {
                if (!ending) {
                    engine.close();
                }
            });
        }
        return engine;
    }

    /** The failure of a job, or the loss of a process if that lies behind it. */
    RuntimeException explain(RuntimeException failure) {
        for (ProcessHandle process : requireNonNull(cluster).processes()) {
            if (!process.isAlive()) {
                return new JobFailedException(
                        "Worker process " + process.pid() + " has ended, and what its functions held is lost. It was"
                                + " killed, or needed more than its " + resource.ramMegabytes() + " MB.",
                        failure);
            }
        }
        return failure;
    }

    private synchronized void end() {
        if (ending) {
            return;
        }
        ending = true;
        LocalCluster started = cluster;
        if (started != null) {
            started.close();
        }
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException | UncheckedIOException e) {
            Log.warn("The workers' directory " + directory + " could not be deleted: " + e);
        }
    }

    @Override
    public void close() {
        new Cleanup(this::end).close();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The process is exiting already.
        }
    }
}
