package dev.penstock.planner;

import dev.penstock.engine.op.source.TimestampStep;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.operator.Routing;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Exchange;
import dev.penstock.plan.Link;
import dev.penstock.plan.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays stages out in segments. A chainable stage with one forward input joins its upstream's segment, and a merge and
 * the plain steps behind it join that of each upstream. Any other starts a
 * segment, and leaves a sending half in each segment that feeds it, where its key function and first fold run.
 */
final class Fusion {
    /** Each fused operator is a stack frame or two. */
    private static final int MAX_DEPTH = 100;

    /** Each merge can double the copies of the next. */
    private static final int MAX_MERGED = 8;

    private final List<PlannedStage> stages;
    private final int defaultParallelism;
    private final BitSet pinned;
    private final BitSet inOrder;
    private final BitSet feedsKeyedStage = new BitSet();
    /** For each stage, the most tasks that it and the stages pinned behind it allow. */
    private final int[] maxParallelism;

    private final List<Segment> segments = new ArrayList<>();
    private final List<Exchange> exchanges = new ArrayList<>();

    /** For each stage, the units that emit its results, and all its units, which may emit failures and late events. */
    private final List<List<Place>> results = new ArrayList<>();

    private final List<List<Place>> parts = new ArrayList<>();

    /** An output of a unit in a segment. */
    private record Place(Segment segment, int unit, int port, int depth) {}

    Fusion(List<PlannedStage> stages, int defaultParallelism) {
        this.stages = stages;
        this.defaultParallelism = defaultParallelism;
        this.pinned = SourcePins.find(stages);
        this.maxParallelism = new int[stages.size()];
        for (PlannedStage stage : stages) {
            maxParallelism[stage.id()] = stage.step().maxParallelism();
        }
        this.inOrder = Sorts.inOrder(stages);
        for (int id = stages.size() - 1; id >= 0; id--) {
            for (Link link : stages.get(id).node().inputs()) {
                if (pinned.get(id)) {
                    maxParallelism[link.from()] = Math.min(maxParallelism[link.from()], maxParallelism[id]);
                }
                Routing.Kind kind = link.routing().kind();
                if (kind == Routing.Kind.BY_KEY || (kind == Routing.Kind.FORWARD && feedsKeyedStage.get(id))) {
                    feedsKeyedStage.set(link.from());
                }
            }
        }
    }

    Topology topology() {
        for (PlannedStage stage : stages) {
            results.add(new ArrayList<>());
            parts.add(new ArrayList<>());
            place(stage);
        }
        return new Topology(stages, segments, exchanges);
    }

    private void place(PlannedStage stage) {
        List<List<Place>> inputs = new ArrayList<>();
        List<Place> all = new ArrayList<>();
        boolean forward = !stage.node().inputs().isEmpty();
        for (Link link : stage.node().inputs()) {
            inputs.add(placesOf(link, stage));
            all.addAll(inputs.get(inputs.size() - 1));
            forward &= link.routing().kind() == Routing.Kind.FORWARD;
        }
        int parallelism = parallelism(stage, forward ? all : List.of());
        if (pinned.get(stage.id()) || (forward && canFuse(stage, all, parallelism))) {
            for (Place upstream : all) {
                results.get(stage.id()).add(append(upstream, stage, stepOf(stage), null));
            }
            return;
        }
        Segment segment = new Segment(segments.size(), parallelism, new ArrayList<>());
        segments.add(segment);
        for (int i = 0; i < inputs.size(); i++) {
            for (Place upstream : inputs.get(i)) {
                connect(upstream, stage.node().inputs().get(i), stage, segment, all.size());
            }
        }
        Place head = append(new Place(segment, -1, Link.MAIN, 0), stage, headOf(stage, parallelism), null);
        Step followUp = stage.step().followUp();
        results.get(stage.id()).add(followUp == null ? head : append(head, stage, followUp, null));
    }

    /** Away from its source a timestamp step cannot tell splits apart, so time waits for the end of its bounded input. */
    private Step stepOf(PlannedStage stage) {
        if (stage.step() instanceof TimestampStep step && !pinned.get(stage.id())) {
            return new TimestampStep(step.origin(), step.function(), TimestampStep.UNORDERED, step.maxLeadMillis());
        }
        return stage.step();
    }

    private Step headOf(PlannedStage stage, int parallelism) {
        try {
            return stepOf(stage).forTasks(parallelism);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    Planner.refusal(stage.name(), e.getMessage()).getMessage(), e.getCause());
        }
    }

    private List<Place> placesOf(Link link, PlannedStage reader) {
        boolean dropEarly = stages.get(link.from()).port(link.port()).early()
                && reader.step().ignoresEarlyResults(link.ordinal());
        List<Place> places = new ArrayList<>();
        for (Place unit : (link.port() < Link.MAIN ? parts : results).get(link.from())) {
            if (link.port() == Link.LATE && unit.unit > 0) {
                continue;
            }
            Place output = new Place(unit.segment, unit.unit, link.port(), unit.depth);
            places.add(dropEarly ? append(output, reader, new StatelessStep.DropEarly(), null) : output);
        }
        return places;
    }

    private int parallelism(PlannedStage stage, List<Place> forwardedFrom) {
        int wanted = stage.node().parallelism();
        if (wanted == 0) {
            wanted = forwardedFrom.isEmpty() ? defaultParallelism : 1;
            for (Place upstream : forwardedFrom) {
                wanted = Math.max(wanted, upstream.segment.parallelism());
            }
        }
        return Math.max(1, Math.min(wanted, maxParallelism[stage.id()]));
    }

    private static boolean canFuse(PlannedStage stage, List<Place> inputs, int parallelism) {
        boolean copies = stage.step() instanceof StatelessStep step
                && step.canBeCopied()
                && !stage.priorities().differ();
        boolean fuses = stage.step().isChainable() && inputs.size() <= (copies ? MAX_MERGED : 1);
        for (Place input : inputs) {
            fuses &= input.depth < MAX_DEPTH
                    && (input.segment.parallelism() == parallelism
                            || (copies && stage.node().parallelism() == 0));
        }
        return fuses;
    }

    /** A stage that was given more tasks than its upstream has uses them all, unless that would reorder a key's or a sort's items. */
    private void connect(Place upstream, Link link, PlannedStage stage, Segment segment, int feeds) {
        boolean spread = link.routing().kind() == Routing.Kind.FORWARD
                && stage.node().parallelism() > upstream.segment.parallelism()
                && !feedsKeyedStage.get(stage.id())
                && !inOrder.get(stage.id());
        Traits traits = stages.get(link.from()).port(link.port());
        Exchange exchange = new Exchange(
                exchanges.size(),
                upstream.segment.id(),
                segment.id(),
                link.ordinal(),
                spread ? Routing.ROUND_ROBIN : withoutShuffle(link.routing(), traits, upstream.segment, segment),
                (traits.timed() || traits.early()) && stage.step().readsTime(link.ordinal()),
                feeds);
        exchanges.add(exchange);
        append(upstream, stage, stage.step(), exchange);
    }

    /** Items that are partitioned by a key need not change tasks for another step on that key. */
    private static Routing withoutShuffle(Routing routing, Traits traits, Segment from, Segment to) {
        boolean isInPlace = routing.kind() == Routing.Kind.BY_KEY
                && routing.function() == traits.partitionedBy()
                && from.head().node().inputs().get(0).routing().equals(routing)
                && !routing.local()
                && from.parallelism() == to.parallelism();
        return isInPlace ? new Routing(Routing.Kind.SAME_KEY, routing.function(), null, false) : routing;
    }

    private Place append(Place parent, PlannedStage stage, Step step, @Nullable Exchange exchange) {
        List<Unit> units = parent.segment.units();
        units.add(new Unit(stage, step, parent.unit, parent.port, exchange));
        Place place = new Place(parent.segment, units.size() - 1, Link.MAIN, parent.depth + 1);
        parts.get(stage.id()).add(place);
        return place;
    }
}
