package dev.penstock.engine.task;

import dev.penstock.job.Counter;
import dev.penstock.job.CounterScope;
import dev.penstock.job.JobMetrics.SplitLag;
import dev.penstock.job.Metric;
import dev.penstock.operator.FaultyJobException;
import dev.penstock.operator.Operator;
import dev.penstock.planner.PlannedStage;
import dev.penstock.planner.Topology;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A job's counts in this process, over all its executions. Any thread may use it. */
public final class Counters implements CounterScope.Figures {
    private static final int METRICS = Metric.values().length;
    private static final int MAX_NAMES = 1000;

    private final List<String> stages = new ArrayList<>();
    private final AtomicLongArray counts;
    private final Map<String, LongAdder> named = new ConcurrentHashMap<>();
    private final Set<Supplier<Stream<String>>> subTaskTitles = ConcurrentHashMap.newKeySet();
    private final Collection<CounterScope.Lags> lagReports = new ConcurrentLinkedQueue<>();

    /** Those of the tasks that are running. */
    final Set<TaskMeter> meters = ConcurrentHashMap.newKeySet();

    private long execution;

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

    /** Adds to a user's {@link Counter}. */
    @Override
    public void accept(String name, long amount) {
        LongAdder count = named.get(name);
        if (count == null) {
            if (named.size() >= MAX_NAMES) {
                throw new FaultyJobException("Counter \"" + name + "\" is one more than the " + MAX_NAMES
                        + " that a job can have. To count by a value of the items, use groupingKey and an aggregate.");
            }
            count = named.computeIfAbsent(name, absent -> new LongAdder());
        }
        count.add(amount);
    }

    @Override
    public Set<Supplier<Stream<String>>> subTaskTitles() {
        return subTaskTitles;
    }

    @Override
    public Collection<CounterScope.Lags> lagReports() {
        return lagReports;
    }

    /** The lags that the running sources report. */
    public Stream<SplitLag> lags() {
        return lagReports.stream()
                .flatMap(task -> task.bySplit().get().entrySet().stream()
                        .map(lag -> new SplitLag(task.stage(), lag.getKey(), lag.getValue())));
    }

    /** Adds a task. The first of an execution drops the work that the last left undone, which is announced again. */
    synchronized void join(TaskMeter meter, long ofExecution) {
        if (ofExecution != execution) {
            execution = ofExecution;
            for (int stage = 0; stage < stages.size(); stage++) {
                counts.set(index(stage, Metric.INPUT_SIZE), counts.get(index(stage, Metric.INPUT_DONE)));
            }
            named.remove(Counter.SUBTASKS.name());
            named.remove(Counter.SUBTASKS_DONE.name());
        }
        meters.add(meter);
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
        for (TaskMeter meter : meters) {
            meter.read();
        }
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

    /** Users' counts, by name. */
    public Map<String, Long> named() {
        Map<String, Long> sums = new TreeMap<>();
        named.forEach((name, count) -> sums.put(name, count.sum()));
        return Collections.unmodifiableMap(sums);
    }

    /** For each stage that other tasks send watermarks to, the lowest that one of its tasks has. */
    public Map<String, Long> watermarks() {
        Map<String, Long> lowest = new TreeMap<>();
        for (TaskMeter meter : meters) {
            long watermarkMillis = meter.watermarkMillis();
            if (watermarkMillis != Operator.NO_TIME) {
                lowest.merge(meter.segment.head().name(), watermarkMillis, Math::min);
            }
        }
        return Collections.unmodifiableMap(lowest);
    }
}
