package dev.penstock.planner;

import dev.penstock.engine.op.sink.SinkStep;
import dev.penstock.function.Fn;
import dev.penstock.operator.Routing;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Plan;
import dev.penstock.plan.StateId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The way from a plan to a topology. */
public final class Planner {
    private Planner() {}

    /**
     * Plans a job.
     *
     * @param parallelism the number of tasks for a stage that has no reason to have another
     * @throws IllegalArgumentException if the job could never work; the message names the stage and the remedy
     */
    public static Topology plan(Plan plan, int parallelism, boolean checkpointing) {
        List<PlannedStage> stages = stages(plan, checkpointing);
        checkEveryStageIsRead(stages);
        if (!checkpointing) {
            checkSinksCanCommit(stages);
        }
        return new Fusion(stages, parallelism).topology();
    }

    /** Plans a job only to show it, so it may be unfinished. */
    static Topology sketch(Plan plan) {
        return new Fusion(stages(plan, false), Runtime.getRuntime().availableProcessors()).topology();
    }

    static IllegalArgumentException refusal(String stage, @Nullable String reason) {
        return new IllegalArgumentException("Stage \"" + stage + "\" " + reason);
    }

    private static List<PlannedStage> stages(Plan plan, boolean checkpointing) {
        List<Node> nodes = Sorts.withLimits(plan.nodes());
        List<String> names = names(nodes);
        Map<Integer, StateId> states = checkpointing ? StateIds.assign(nodes, names) : Map.of();
        long[] maxLeads = MaxLeads.of(nodes);
        List<PlannedStage> stages = new ArrayList<>();
        TimeLosses losses = new TimeLosses(stages);
        for (Node node : nodes) {
            int id = stages.size();
            List<Traits> inputs = new ArrayList<>();
            for (Link link : node.inputs()) {
                Traits input = stages.get(link.from()).port(link.port());
                inputs.add(
                        node.step().ignoresEarlyResults(link.ordinal())
                                ? new Traits(input.bounded(), input.timed(), false)
                                : input);
            }
            String loss = losses.before(names.get(id), node.inputs());
            String ttlRefusal = losses.ttlRefusal(node.inputs());
            try {
                Traits output = node.step().output(inputs);
                if (!output.bounded() && Limits.endsItsInput(nodes, id)) {
                    output = new Traits(true, output.timed(), output.early());
                }
                Priorities priorities = Priorities.of(plan.nodes(), id, inputs);
                stages.add(new PlannedStage(
                        id,
                        node,
                        names.get(id),
                        Traits.merge(inputs),
                        output.partitionedBy(partitioning(node, inputs)),
                        priorities,
                        states.get(id),
                        maxLeads[id],
                        ttlRefusal));
            } catch (IllegalArgumentException e) {
                boolean isForLoss = loss != null && e instanceof Traits.UntimedException;
                throw refusal(names.get(id), e.getMessage() + (isForLoss ? " " + loss : ""));
            }
            if (ttlRefusal != null && node.step().hasTtl()) {
                throw refusal(names.get(id), ttlRefusal);
            }
            losses.add(stages.get(id));
        }
        return stages;
    }

    /** The key function that a node's results are partitioned by, if any. */
    private static @Nullable Fn<Object, ?> partitioning(Node node, List<Traits> inputs) {
        if (inputs.size() != 1 || !node.step().keepsPartitioning(inputs.get(0))) {
            return null;
        }
        Routing routing = node.inputs().get(0).routing();
        return routing.kind() == Routing.Kind.FORWARD ? inputs.get(0).partitionedBy() : routing.function();
    }

    /** Users' names stand as given; default names, and repeats, get a number. */
    private static List<String> names(List<Node> nodes) {
        Set<String> reserved = new HashSet<>();
        for (Node node : nodes) {
            if (node.name() != null) {
                reserved.add(node.name());
            }
        }
        Set<String> taken = new HashSet<>();
        Map<String, Integer> repeats = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (Node node : nodes) {
            String base = node.name() != null ? node.name() : node.step().kind();
            String name = base;
            while ((reserved.contains(name) && !name.equals(node.name())) || !taken.add(name)) {
                repeats.put(base, repeats.getOrDefault(base, 1) + 1);
                name = base + "-" + repeats.get(base);
            }
            names.add(name);
        }
        return names;
    }

    private static void checkEveryStageIsRead(List<PlannedStage> stages) {
        if (stages.isEmpty()) {
            throw new IllegalArgumentException("The job is empty: it needs a source and a sink");
        }
        int unread = UnreadResults.find(nodesOf(stages)).nextSetBit(0);
        if (unread >= 0) {
            throw refusal(
                    stages.get(unread).name(),
                    "leads to no sink, so its results would be lost. End it with writeTo;"
                            + " Sinks.noop() drops them on purpose.");
        }
    }

    /** The stages' nodes. Like all that a small job runs, it does without streams, which take long to load. */
    public static List<Node> nodesOf(List<PlannedStage> stages) {
        List<Node> nodes = new ArrayList<>();
        for (PlannedStage stage : stages) {
            nodes.add(stage.node());
        }
        return nodes;
    }

    private static void checkSinksCanCommit(List<PlannedStage> stages) {
        boolean ends = Limits.endlessSource(nodesOf(stages)) == null;
        for (PlannedStage stage : stages) {
            if (!ends && stage.step() instanceof SinkStep sink && sink.isTransactional()) {
                throw refusal(
                        stage.name(),
                        "would never show its output: it commits at checkpoints, and this endless job"
                                + " takes none. Give the job a name and JobConfig.setCheckpointDirectory.");
            }
        }
    }
}
