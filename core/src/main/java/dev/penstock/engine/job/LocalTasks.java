package dev.penstock.engine.job;

import dev.penstock.engine.exchange.Channel;
import dev.penstock.engine.exchange.Inbox;
import dev.penstock.engine.op.source.TimeBoard;
import dev.penstock.engine.task.Demand;
import dev.penstock.engine.task.Environment;
import dev.penstock.engine.task.Scheduler;
import dev.penstock.engine.task.Task;
import dev.penstock.engine.task.TaskListener;
import dev.penstock.engine.task.TaskWiring;
import dev.penstock.io.Split;
import dev.penstock.operator.Barrier;
import dev.penstock.plan.Exchange;
import dev.penstock.planner.PaceGroups;
import dev.penstock.planner.Reach;
import dev.penstock.planner.Segment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tasks of one execution that run in this process, with a channel for each pair that an exchange connects. */
public final class LocalTasks implements Tasks {
    private final Peers peers;
    private final Environment environment;
    private final List<Task> tasks = new ArrayList<>();
    private final List<Scheduler.Handle> handles = new ArrayList<>();

    /** The tasks of each segment by their index, with null for those of other members. */
    private final List<List<@Nullable TaskWiring>> segments = new ArrayList<>();

    private int channels;

    /** Wires the tasks. Nothing runs yet. */
    LocalTasks(JobSpec spec, Launch launch, Environment environment, JobStats stats, TaskListener listener) {
        this.peers = spec.peers();
        this.environment = environment;
        TimeBoard time = new TimeBoard(peers.count());
        Demand demand = new Demand(spec.topology().stages());
        stats.board = new JobStats.Board(launch.execution(), time, demand);
        int[] paceGroups = PaceGroups.of(spec.topology());
        List<BitSet> reached = Reach.of(spec.topology(), peers.count());
        // Segments of one size take their threads one after another, so that a forward exchange stays on its core.
        List<Segment> bySize = new ArrayList<>(spec.topology().segments());
        bySize.sort(Comparator.comparingInt(segment -> -segment.parallelism()));
        segments.addAll(Collections.nCopies(bySize.size(), List.of()));
        for (Segment segment : bySize) {
            List<Split> splits = launch.splits().get(segment.head().id());
            List<@Nullable TaskWiring> wirings = new ArrayList<>(Collections.nCopies(segment.parallelism(), null));
            for (int index = peers.index(); index < segment.parallelism(); index += peers.count()) {
                Scheduler.Handle handle = environment.scheduler().newHandle(segment.mayBlock());
                TaskWiring.SourceWiring source = splits == null
                        ? null
                        : new TaskWiring.SourceWiring(splits, time.newPost(paceGroups[segment.id()]));
                TaskWiring wiring = new TaskWiring(
                        environment,
                        segment,
                        index,
                        reached.get(segment.id()).get(index),
                        new ArrayList<>(),
                        new HashMap<>(),
                        source,
                        demand,
                        handle::wake);
                wirings.set(index, wiring);
                tasks.add(new Task(wiring, listener, launch.isStartSaved()));
                handles.add(handle);
            }
            segments.set(segment.id(), wirings);
        }
        for (Exchange exchange : spec.topology().exchanges()) {
            connect(exchange);
        }
    }

    /** Every member walks all pairs in the same order, so that both ends of a channel give it the same number. */
    private void connect(Exchange exchange) {
        List<@Nullable TaskWiring> senders = segments.get(exchange.fromSegment());
        List<@Nullable TaskWiring> receivers = segments.get(exchange.toSegment());
        for (int from = 0; from < senders.size(); from++) {
            TaskWiring sender = senders.get(from);
            List<Channel> outputs = new ArrayList<>();
            for (int to = 0; to < receivers.size(); to++) {
                if (!exchange.routing().connects(from, senders.size(), to, receivers.size(), peers.count())) {
                    continue;
                }
                channels++;
                TaskWiring receiver = receivers.get(to);
                if (receiver != null) {
                    Channel channel = sender == null
                            ? remote(from, receiver)
                            : Channel.local(environment.engine().getQueueSize(), sender.wake(), receiver.wake());
                    receiver.inputs()
                            .add(new Inbox.Input(
                                    channel,
                                    exchange.ordinal(),
                                    receiver.segment().head().step().readsTime(exchange.ordinal())));
                    outputs.add(channel);
                } else if (sender != null) {
                    outputs.add(remote(to, sender));
                }
            }
            if (sender != null) {
                sender.outputs().put(exchange.id(), outputs);
            }
        }
    }

    private Channel remote(int otherTask, TaskWiring here) {
        return peers.channel(environment.execution(), channels, otherTask % peers.count(), here.wake());
    }

    /** The number of tasks. */
    public int count() {
        return tasks.size();
    }

    @Override
    public void start() {
        for (int i = 0; i < tasks.size(); i++) {
            handles.get(i).start(tasks.get(i));
        }
    }

    @Override
    public void requestBarrier(Barrier barrier) {
        for (Task task : tasks) {
            task.requestBarrier(barrier);
        }
    }

    @Override
    public void requestCommit(long checkpointId) {
        for (Task task : tasks) {
            task.requestCommit(checkpointId);
        }
    }

    @Override
    public void stop() {
        for (Scheduler.Handle handle : handles) {
            handle.stop();
        }
    }
}
