package dev.penstock.engine.job;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.checkpoint.StoredState;
import dev.penstock.engine.op.sink.SinkStep;
import dev.penstock.engine.op.source.SavedSplits;
import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.engine.task.Environment;
import dev.penstock.engine.task.StageFailure;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Split;
import dev.penstock.io.SplitSource;
import dev.penstock.operator.StateReader;
import dev.penstock.planner.PlannedStage;
import dev.penstock.planner.Segment;
import dev.penstock.planner.Topology;
import dev.penstock.planner.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The calls made once for each connector before an execution's tasks start: listing or resuming splits, checking sinks. */
final class Connectors {
    private final Environment environment;
    private final Map<Integer, List<Split>> splitsByStage = new HashMap<>();
    private boolean hasNewSource;

    Connectors(Topology topology, Environment environment, Cancellation cancellation) {
        this.environment = environment;
        for (Segment segment : topology.segments()) {
            for (Unit unit : segment.units()) {
                try {
                    cancellation.interruptibly(() -> prepare(unit, segment.parallelism()));
                } catch (Exception e) {
                    throw StageFailure.of(unit.stage().name(), e);
                }
            }
        }
    }

    private void prepare(Unit unit, int parallelism) throws Exception {
        PlannedStage stage = unit.stage();
        if (unit.step() instanceof SourceStep step) {
            splitsByStage.put(stage.id(), splits(step.source(), stage, environment.contextOf(stage, parallelism)));
        } else if (unit.step() instanceof SinkStep step && unit.exchange() == null) {
            step.sink().check(environment.contextOf(stage, parallelism));
        }
    }

    private List<Split> splits(SplitSource<?> source, PlannedStage stage, ConnectorContext context) throws Exception {
        StoredState restored = environment.restored();
        StateReader state = restored == null ? null : restored.reader(requireNonNull(stage.state()), 0, 1);
        if (state == null) {
            hasNewSource = true;
            return List.copyOf(source.splits(context));
        }
        List<Split> saved = new ArrayList<>();
        for (SavedSplits.Saved split : SavedSplits.read(state)) {
            saved.add(split.split());
        }
        return List.copyOf(source.resume(saved, context));
    }

    /** The splits of each source, by the id of its stage. */
    Map<Integer, List<Split>> splits() {
        return splitsByStage;
    }

    /** Whether some source's start positions are in no checkpoint yet. */
    boolean hasNewSource() {
        return hasNewSource;
    }
}
