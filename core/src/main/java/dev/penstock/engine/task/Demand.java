package dev.penstock.engine.task;

import dev.penstock.planner.Limits;
import dev.penstock.planner.PlannedStage;
import dev.penstock.planner.Planner;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which limits of one execution are reached, and so which sources need read no further. It is not saved: a restored limit
 * says again that it is reached. Any thread may use it.
 */
public final class Demand {
    private final Limits plan;
    private final int stages;
    private final Set<Integer> reachedLimits = new TreeSet<>();
    private volatile BitSet unwanted = new BitSet();

    /** Starts with no limit reached. */
    public Demand(List<PlannedStage> stages) {
        this.plan = new Limits(Planner.nodesOf(stages));
        this.stages = stages.size();
    }

    /** Takes note of limits that are reached, here or on another member, by the ids of their stages. */
    public synchronized void reach(Collection<Integer> limits) {
        if (reachedLimits.addAll(limits)) {
            BitSet ids = plan.needed(reachedLimits::contains);
            ids.flip(0, stages);
            unwanted = ids;
        }
    }

    /** The limits that are known to be reached, for the other members. */
    public synchronized List<Integer> reachedLimits() {
        return List.copyOf(reachedLimits);
    }

    /** Whether what a source reads can still reach a sink. */
    public boolean isWanted(PlannedStage source) {
        return !unwanted.get(source.id());
    }
}
