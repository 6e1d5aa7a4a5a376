package dev.penstock.benchmarks.workloads.dedup;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

final class DedupLoops {
    private DedupLoops() {}

    static void run(Trial trial) {
        Loops.onEachThread(thread -> {
            Checksum checksum = Checksum.open();
            Map<Long, Set<Long>> seen = new HashMap<>();
            for (long i = 0; i < trial.size(); i++) {
                Event click = Dedup.click(i);
                if (Loops.owns(thread, click.key())
                        && seen.computeIfAbsent(click.key(), user -> new HashSet<>())
                                .add(click.value())) {
                    checksum.add(Dedup.fingerprint(click));
                }
            }
        });
    }
}
