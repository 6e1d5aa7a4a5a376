package dev.penstock.cluster.run;

import static java.util.Objects.requireNonNull;

import dev.penstock.cluster.data.JobRecord;
import dev.penstock.cluster.wire.Throwables;
import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.checkpoint.EncodedTable;
import dev.penstock.engine.checkpoint.Manifest;
import dev.penstock.engine.checkpoint.TableWriter;
import dev.penstock.engine.job.JobShare;
import dev.penstock.engine.job.Launch;
import dev.penstock.engine.job.LocalTasks;
import dev.penstock.engine.task.StageFailure;
import dev.penstock.engine.task.TaskListener;
import dev.penstock.job.JobMetrics;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs a member's tasks of a job that another member supervises, and writes their state. */
final class Follower implements Role {
    private static final long FIGURES_INTERVAL_MILLIS = 100;

    private final MemberExecution run;
    private @Nullable JobRecord job;
    private @Nullable JobShare share;
    private @Nullable Attempt attempt;
    private @Nullable JobMetrics sentFigures;

    Follower(MemberExecution run) {
        this.run = run;
    }

    @Override
    public void begin() throws IOException {
        job = run.site.files.get(run.place.id());
        if (run.site.files.tracesOf(job.id()).exit() != null) {
            return; // The supervising member fails it.
        }
        // A job that is cancelled now may have begun on the supervising member, which then waits for these tasks to
        // close.
        try {
            share = run.load(job, new OtherMembers(run));
            keepSendingFigures();
        } catch (NoSuchFileException e) {
            if (job.isActive()) {
                throw e;
            }
        }
    }

    private void keepSendingFigures() {
        sendFigures();
        run.schedule(FIGURES_INTERVAL_MILLIS, this::keepSendingFigures);
    }

    private void sendFigures() {
        JobMetrics figures = requireNonNull(share).metrics();
        if (attempt != null && !figures.equals(sentFigures)) {
            sentFigures = figures;
            run.send(0, new Message.Figures(run.place.member(), figures));
        }
    }

    @Override
    public void handle(Message message) {
        if (message instanceof Message.Start start) {
            attempt = new Attempt(start.launch());
            attempt.tasks.start();
        } else if (message instanceof Message.Checkpoint checkpoint) {
            requireNonNull(attempt).tasks.requestBarrier(checkpoint.barrier());
        } else if (message instanceof Message.Commit commit) {
            requireNonNull(attempt).commit(commit.checkpointId());
        } else if (message == Message.Signal.STOP) {
            requireNonNull(attempt).stop();
        }
    }

    @Override
    public CompletableFuture<Void> abandon() {
        if (attempt == null || attempt.tasks.count() == 0) {
            return CompletableFuture.completedFuture(null);
        }
        attempt.stop();
        return attempt.allClosed;
    }

    /** This member's tasks of one execution. Their reports leave from the run's thread, in order. */
    private final class Attempt implements TaskListener {
        final LocalTasks tasks;
        final CompletableFuture<Void> allClosed = new CompletableFuture<>();
        private final @Nullable TableWriter writer;
        private final long execution;
        private final List<EncodedTable> tables = new ArrayList<>();
        private final AtomicInteger closed = new AtomicInteger();
        private int snapshots;
        private long files;
        private @Nullable Thread writing;
        private boolean stopped;

        Attempt(Launch launch) {
            Manifest claimed = launch.restored();
            this.writer = claimed == null
                    ? null
                    : new TableWriter(run.site.files.checkpointsOf(requireNonNull(job)), claimed);
            this.execution = launch.execution();
            this.tasks = requireNonNull(share).follow(launch, this);
        }

        void commit(long checkpointId) {
            if (writer != null) {
                writer.published();
            }
            tasks.requestCommit(checkpointId);
        }

        @Override
        public void snapshotted(List<EncodedTable> ofTask) {
            run.execute(() -> {
                tables.addAll(ofTask);
                if (++snapshots == tasks.count()) {
                    store();
                }
            });
        }

        void stop() {
            stopped = true;
            tasks.stop();
            if (writing != null) {
                writing.interrupt();
            }
        }

        /** Writes on another thread, so that a stop need not wait for the disk. */
        private void store() {
            List<EncodedTable> all = List.copyOf(tables);
            int count = snapshots;
            tables.clear();
            snapshots = 0;
            if (writer == null) {
                reportSnapshot(snapshotOf(count, all));
            } else if (!stopped) {
                String file = CheckpointDirectory.memberFile(execution, run.place.member(), ++files);
                writing = new Thread(() -> write(writer, all, file, count), "penstock-" + file);
                writing.setDaemon(true);
                writing.start();
            }
        }

        private void write(TableWriter to, List<EncodedTable> all, String file, int count) {
            try {
                reportSnapshot(snapshotOf(count, to.write(all, file)));
            } catch (Throwable e) {
                reportSnapshot(new Message.Failed(Throwables.toBytes(StageFailure.during("The checkpoint failed", e))));
            }
        }

        private static Message snapshotOf(int count, List<EncodedTable> stored) {
            return new Message.Snapshotted(
                    count,
                    stored.stream()
                            .map(table -> new Message.Stored(
                                    table.stage(), table.table(), table.task(), table.whole(), table.stored()))
                            .toList());
        }

        /** After a stop the supervisor may have begun another execution, which must not hear of this one. */
        private void reportSnapshot(Message outcome) {
            run.execute(() -> {
                if (!stopped) {
                    sendFigures();
                    run.send(0, outcome);
                }
            });
        }

        private void report(Message message) {
            run.execute(() -> {
                sendFigures();
                run.send(0, message);
            });
        }

        @Override
        public void opened() {
            report(Message.Signal.OPENED);
        }

        @Override
        public void committed() {
            report(Message.Signal.COMMITTED);
        }

        @Override
        public void awaitsCheckpoint() {
            report(Message.Signal.AWAITS_CHECKPOINT);
        }

        @Override
        public void finished() {
            report(Message.Signal.FINISHED);
        }

        @Override
        public void failed(StageFailure failure) {
            report(new Message.Failed(Throwables.toBytes(failure)));
        }

        @Override
        public void closed() {
            report(Message.Signal.CLOSED);
            if (closed.incrementAndGet() == tasks.count()) {
                allClosed.complete(null);
            }
        }
    }
}
