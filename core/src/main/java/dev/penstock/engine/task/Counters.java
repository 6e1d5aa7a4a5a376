package dev.penstock.engine.task;

import dev.penstock.job.Metric;
import dev.penstock.planner.PlannedStage;
import dev.penstock.planner.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLongArray;

/** A job's counts, by stage, over all its executions. Any thread may use it. */
public final class Counters {
    private static final int METRICS = Metric.values().length;

    private final List<String> stages = new ArrayList<>();
    private final AtomicLongArray counts;

    /** Creates counts of zero. */
    public Counters(Topology topology) {
        for (PlannedStage stage : topology.stages()) {
            stages.add(stage.name());
        }
        counts = new AtomicLongArray(stages.size() * METRICS);
    }

    @SuppressWarnings("EnumOrdinal")
    private static int index(int stage, Metric metric) {
        return stage * METRICS + metric.ordinal();
    }

    long add(int stage, Metric metric, long amount) {
        return counts.addAndGet(index(stage, metric), amount);
    }

    /** One count, summed over all stages. */
    public long total(Metric metric) {
        long total = 0;
        for (int stage = 0; stage < stages.size(); stage++) {
            total += counts.get(index(stage, metric));
        }
        return total;
    }

    /** The counts that are not zero, for every stage. */
    public Map<String, Map<Metric, Long>> toMap() {
        Map<String, Map<Metric, Long>> all = new LinkedHashMap<>();
        for (int stage = 0; stage < stages.size(); stage++) {
            Map<Metric, Long> ofStage = new TreeMap<>();
            for (Metric metric : Metric.values()) {
                ofStage.put(metric, counts.get(index(stage, metric)));
            }
            ofStage.values().removeIf(count -> count == 0);
            all.put(stages.get(stage), Collections.unmodifiableMap(ofStage));
        }
        return Collections.unmodifiableMap(all);
    }
}
