package dev.penstock.engine.task;

import dev.penstock.engine.memory.Spill;
import dev.penstock.engine.memory.SpillSpace;
import dev.penstock.engine.table.HeapSize;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.FaultyJobException;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.planner.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one task from running the heap out. When live objects have nearly filled it, operators that can spill are made
 * to. If that is not the cure and the job's state is a good part of the heap, the job fails while its checkpoint stands.
 */
public final class HeapGuard {
    private static final int STEPS_BETWEEN_LOOKS = 2;
    private static final int STAGES_NAMED = 3;

    /** The operators of all tasks of an execution in this process. */
    private static final class Registry {
        final Queue<Holder> holders = new ConcurrentLinkedQueue<>();
        volatile boolean isOutOfMemory;
    }

    /** An operator with state, and those of its chain, where the search for that state stops. */
    private record Holder(String stage, Operator operator, List<Operator> chain) {}

    private final SpillSpace space;
    private final Registry registry;
    private final List<Operator> chain = new CopyOnWriteArrayList<>();

    private int steps;

    /** Creates the guard of a task, or of its execution's coordinator. */
    public HeapGuard(Environment environment) {
        Registry fresh = new Registry();
        Object earlier = environment.shared().putIfAbsent(List.of(Registry.class), fresh);
        this.registry = earlier == null ? fresh : (Registry) earlier;
        this.space = environment.spill();
    }

    void add(Unit unit, Operator operator) {
        chain.add(operator);
        if (operator.state() != null && operator instanceof BatchReceiver) {
            registry.holders.add(new Holder(unit.stage().name(), operator, chain));
        }
    }

    /** Whether the job is failing for want of memory, so that its tasks must leave what there is to the report. */
    boolean isOutOfMemory() {
        return registry.isOutOfMemory;
    }

    /** Makes room for reporting a failure, if it is for want of memory. It allocates nothing. */
    void beforeReporting(Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            registry.isOutOfMemory = true;
            space.pressure().releaseReserve();
        }
    }

    /** Called after each step. */
    void check() {
        if (++steps % STEPS_BETWEEN_LOOKS != 0
                || registry.holders.isEmpty()
                || !space.pressure().isSuspected()) {
            return;
        }
        if (space.canShrink()) {
            if (space.pressure().isConfirmed()) {
                space.shrink();
            }
            return;
        }
        long stateBytes = 0;
        List<Map.Entry<String, Long>> stages = largestFirst();
        for (Map.Entry<String, Long> stage : stages) {
            stateBytes += stage.getValue();
        }
        if (stateBytes < Runtime.getRuntime().maxMemory() / 5) {
            space.pressure().dismiss();
        } else if (space.pressure().isConfirmed()) {
            registry.isOutOfMemory = true;
            space.pressure().releaseReserve();
            throw StageFailure.during("The job's state is about to outgrow the heap", tooLarge(stages, null));
        }
    }

    /** As {@link StageFailure#during}, for work outside the tasks that may have run the heap out. */
    public StageFailure failureDuring(String what, Throwable cause) {
        beforeReporting(cause);
        return explain(StageFailure.during(what, cause));
    }

    /** Adds the largest stages to a failure for want of memory: one large allocation can come before any warning. */
    StageFailure explain(StageFailure failure) {
        if (!(failure.getCause() instanceof OutOfMemoryError cause) || registry.holders.isEmpty()) {
            return failure;
        }
        try {
            return StageFailure.during(String.valueOf(failure.getMessage()), tooLarge(largestFirst(), cause));
        } catch (OutOfMemoryError again) {
            return failure;
        }
    }

    private static FaultyJobException tooLarge(List<Map.Entry<String, Long>> stages, @Nullable Throwable cause) {
        StringJoiner largest = new StringJoiner(", ");
        for (Map.Entry<String, Long> stage : stages.subList(0, Math.min(STAGES_NAMED, stages.size()))) {
            largest.add('"' + stage.getKey() + "\" (about " + ((stage.getValue() + (1 << 19)) >> 20) + " MB)");
        }
        return new FaultyJobException(
                "of a heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MB, the stages that hold most are "
                        + largest
                        + ". Its last checkpoint, if it takes any, is kept. Submit it again with a larger heap"
                        + " (-Xmx) or on more members, or bound the state with a window, a timer or a time to live.",
                cause);
    }

    /** Other tasks go on meanwhile, which an estimate can bear. */
    private List<Map.Entry<String, Long>> largestFirst() {
        Map<String, Long> bytes = new HashMap<>();
        for (Holder holder : registry.holders) {
            HeapSize sizes = HeapSize.thorough(part -> part != holder.operator && isForeign(part, holder.chain));
            bytes.merge(holder.stage, sizes.of(holder.operator), Long::sum);
        }
        List<Map.Entry<String, Long>> stages = new ArrayList<>(bytes.entrySet());
        stages.sort(Map.Entry.<String, Long>comparingByValue().reversed());
        return stages;
    }

    private static boolean isForeign(Object part, List<Operator> chain) {
        return part instanceof OperatorContext
                || part instanceof Spill
                || part.getClass().isSynthetic()
                || (part instanceof Operator && chain.contains(part));
    }
}
