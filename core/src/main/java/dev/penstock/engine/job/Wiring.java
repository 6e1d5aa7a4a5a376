package dev.penstock.engine.job;

import dev.penstock.engine.exchange.Channel;
import dev.penstock.engine.exchange.Inbox;
import dev.penstock.engine.source.TimeBoard;
import dev.penstock.engine.task.Environment;
import dev.penstock.engine.task.Scheduler;
import dev.penstock.engine.task.TaskWiring;
import dev.penstock.io.Split;
import dev.penstock.job.EngineConfig;
import dev.penstock.planner.Exchange;
import dev.penstock.planner.PaceGroups;
import dev.penstock.planner.Segment;
import dev.penstock.planner.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Lays a channel between each pair of tasks that an exchange connects. */
final class Wiring {
    /** A task's connections and the handle that will run it. */
    record Wired(TaskWiring wiring, Scheduler.Handle handle) {}

    private Wiring() {}

    static List<Wired> wire(Topology topology, Environment environment, Connectors connectors, TimeBoard time) {
        int[] paceGroups = PaceGroups.of(topology);
        List<List<Wired>> segments = new ArrayList<>();
        List<Wired> all = new ArrayList<>();
        for (Segment segment : topology.segments()) {
            List<Split> splits = connectors.splitsOf(segment.head());
            List<Wired> tasks = new ArrayList<>();
            for (int index = 0; index < segment.parallelism(); index++) {
                Scheduler.Handle handle = environment.scheduler().newHandle(segment.mayBlock());
                TaskWiring.SourceWiring source = splits == null
                        ? null
                        : new TaskWiring.SourceWiring(splits, time.newPost(paceGroups[segment.id()]));
                TaskWiring wiring = new TaskWiring(
                        environment, segment, index, new ArrayList<>(), new HashMap<>(), source, handle::wake);
                tasks.add(new Wired(wiring, handle));
            }
            segments.add(tasks);
            all.addAll(tasks);
        }
        for (Exchange exchange : topology.exchanges()) {
            connect(
                    exchange,
                    segments.get(exchange.fromSegment()),
                    segments.get(exchange.toSegment()),
                    environment.engine());
        }
        return all;
    }

    private static void connect(Exchange exchange, List<Wired> senders, List<Wired> receivers, EngineConfig config) {
        for (Wired sender : senders) {
            List<Channel> channels = new ArrayList<>();
            for (Wired receiver : receivers) {
                TaskWiring from = sender.wiring;
                TaskWiring to = receiver.wiring;
                if (exchange.routing().connects(from.index(), senders.size(), to.index(), receivers.size())) {
                    Channel channel = new Channel(config.getQueueSize(), from.wake(), to.wake());
                    channels.add(channel);
                    to.inputs().add(new Inbox.Input(channel, exchange.ordinal()));
                }
            }
            sender.wiring.outputs().put(exchange.id(), channels);
        }
    }
}
