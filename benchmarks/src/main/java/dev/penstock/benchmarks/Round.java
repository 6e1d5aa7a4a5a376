package dev.penstock.benchmarks;

import dev.penstock.benchmarks.harness.Jvm;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes one sample of each trial, one at a time. Trials that can share a JVM do, since starting one is costly. */
final class Round {
    private Round() {}

    /** Every other round is reversed, so that a machine that drifts favours no engine. */
    static void run(List<Trial> trials, boolean reversed, Results results) throws Exception {
        Map<Object, List<Trial>> byJvm = new LinkedHashMap<>();
        for (Trial trial : trials) {
            Object jvm = startsOwnJvm(trial) ? trial : List.of(trial.engine(), Jvm.serverFlags(trial));
            byJvm.computeIfAbsent(jvm, key -> new ArrayList<>()).add(trial);
        }
        List<List<Trial>> groups = new ArrayList<>(byJvm.values());
        if (reversed) {
            Collections.reverse(groups);
        }
        for (List<Trial> group : groups) {
            Trial first = group.get(0);
            List<Sample> samples = startsOwnJvm(first) ? List.of(first.measure()) : Fork.measure(group);
            for (int i = 0; i < group.size(); i++) {
                results.add(group.get(i), samples.get(i));
            }
        }
    }

    private static boolean startsOwnJvm(Trial trial) {
        return trial.contender().measurement().startsOwnJvm();
    }
}
