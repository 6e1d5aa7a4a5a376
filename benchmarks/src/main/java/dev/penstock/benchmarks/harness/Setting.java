package dev.penstock.benchmarks.harness;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A choice that changes an engine's speed but not its results. Settings on one axis exclude each other. */
public enum Setting {
    PARALLEL_GC(Axis.COLLECTOR, "Parallel GC"),
    G1_GC(Axis.COLLECTOR, "G1"),
    QUEUE_1K(Axis.JET_QUEUE, "queues of 1,024"),
    QUEUE_4K(Axis.JET_QUEUE, "queues of 4,096"),
    QUEUE_16K(Axis.JET_QUEUE, "queues of 16,384"),
    ROUND_ROBIN(Axis.JET_ROUTING, "round-robin edges"),
    ISOLATED(Axis.JET_ROUTING, "isolated edges"),
    STREAMING(Axis.FLINK_MODE, "streaming mode"),
    BATCH(Axis.FLINK_MODE, "batch mode"),
    PANES(Axis.FLINK_SLIDING, "panes"),
    NO_PANES(Axis.FLINK_SLIDING, "no panes"),
    CHECKPOINTS(Axis.DURABILITY, "a checkpoint every second"),
    BLOCKING_SHUFFLE(Axis.FLINK_SHUFFLE, "blocking shuffle"),
    PIPELINED_SHUFFLE(Axis.FLINK_SHUFFLE, "pipelined shuffle"),
    SMALL_MEMORY(Axis.MEMORY, "512 MB in all"),
    TWO_MEMBERS(Axis.PROCESSES, "two members");

    private enum Axis {
        COLLECTOR,
        JET_QUEUE,
        DURABILITY,
        JET_ROUTING,
        FLINK_MODE,
        FLINK_SHUFFLE,
        MEMORY,
        PROCESSES,
        FLINK_SLIDING
    }

    private final Axis axis;
    private final String title;

    Setting(Axis axis, String title) {
        this.axis = axis;
        this.title = title;
    }

    String title() {
        return title;
    }

    public static Set<Setting> setOf(Setting... settings) {
        Set<Setting> set = EnumSet.noneOf(Setting.class);
        Collections.addAll(set, settings);
        return Collections.unmodifiableSet(set);
    }

    /** Every combination of settings on the axes of the given ones. */
    public static List<Set<Setting>> variants(Set<Setting> settings) {
        List<Set<Setting>> variants = List.of(setOf());
        for (Setting given : settings) {
            variants = variants.stream()
                    .flatMap(variant -> Arrays.stream(values())
                            .filter(choice -> choice.axis == given.axis)
                            .map(choice -> setOf(Stream.concat(variant.stream(), Stream.of(choice))
                                    .toArray(Setting[]::new))))
                    .toList();
        }
        return variants;
    }
}
