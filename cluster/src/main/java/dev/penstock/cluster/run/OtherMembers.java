package dev.penstock.cluster.run;

import static java.util.Objects.requireNonNull;

import dev.penstock.cluster.wire.Throwables;
import dev.penstock.engine.checkpoint.EncodedTable;
import dev.penstock.engine.exchange.Channel;
import dev.penstock.engine.job.Launch;
import dev.penstock.engine.job.Peers;
import dev.penstock.engine.job.Tasks;
import dev.penstock.engine.task.StageFailure;
import dev.penstock.engine.task.TaskListener;
import dev.penstock.job.JobMetrics;
import dev.penstock.operator.Barrier;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The other members of a run, as the engine sees them. On the supervising member it also passes their reports on. */
final class OtherMembers implements Peers {
    private final MemberExecution run;

    /** The latest figures of each other member, and under 0 those from before this run. */
    private final Map<Integer, JobMetrics> figures = new ConcurrentHashMap<>();

    private @Nullable TaskListener listener;
    private int unclosed;
    private boolean abandoned;

    OtherMembers(MemberExecution run) {
        this.run = run;
    }

    @Override
    public int index() {
        return run.place.member();
    }

    @Override
    public int count() {
        return run.place.partitions().size();
    }

    @Override
    public Channel channel(long execution, int id, int member, Runnable wake) {
        return requireNonNull(run.frames.channel(execution, id))
                .attach(member, run.encoding().codecs(), wake);
    }

    @Override
    public List<JobMetrics> metrics() {
        return List.copyOf(figures.values());
    }

    void setFigures(int member, JobMetrics metrics) {
        figures.put(member, metrics);
    }

    @Override
    public Tasks tasks(Launch launch, int count, TaskListener execution) {
        byte[] start = run.encoding().encode(new Message.Start(launch));
        return new Tasks() {
            @Override
            public void start() {
                started(execution, count);
                run.sendToOthers(start);
            }

            @Override
            public void requestBarrier(Barrier barrier) {
                tell(new Message.Checkpoint(barrier));
            }

            @Override
            public void requestCommit(long checkpointId) {
                tell(new Message.Commit(checkpointId));
            }

            @Override
            public void stop() {
                tell(Message.Signal.STOP);
            }
        };
    }

    void tell(Message message) {
        run.sendToOthers(run.encoding().encode(message));
    }

    private synchronized void started(TaskListener execution, int count) {
        listener = execution;
        unclosed = count;
        if (abandoned) {
            abandon();
        }
    }

    /** An execution starts only after every task of the last has closed, so a report is always of the current one. */
    synchronized void report(Message message) {
        TaskListener execution = requireNonNull(listener);
        if (message instanceof Message.Figures member) {
            setFigures(member.member(), member.metrics());
        } else if (message instanceof Message.Snapshotted member) {
            execution.snapshotted(member.tables().stream()
                    .map(table -> EncodedTable.storedAt(
                            table.section(), table.stage(), table.table(), table.task(), table.whole()))
                    .toList());
            for (int task = 1; task < member.tasks(); task++) {
                execution.snapshotted(List.of());
            }
        } else if (message instanceof Message.Failed failed) {
            execution.failed(StageFailure.during(
                    "A task failed",
                    Throwables.fromBytes(failed.failure(), run.code().classes())));
        } else if (message == Message.Signal.OPENED) {
            execution.opened();
        } else if (message == Message.Signal.COMMITTED) {
            execution.committed();
        } else if (message == Message.Signal.FINISHED) {
            execution.finished();
        } else if (message == Message.Signal.AWAITS_CHECKPOINT) {
            execution.awaitsCheckpoint();
        } else if (message == Message.Signal.CLOSED) {
            unclosed--;
            execution.closed();
        }
    }

    /** The others can no longer report, and stop their tasks by themselves. */
    synchronized void abandon() {
        abandoned = true;
        for (; unclosed > 0; unclosed--) {
            requireNonNull(listener).closed();
        }
    }
}
