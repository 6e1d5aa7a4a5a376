package dev.penstock.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The samples of all rounds so far. */
final class Results {
    private final Map<Trial, List<Sample>> samples = new LinkedHashMap<>();

    Results(List<Trial> trials) {
        trials.forEach(trial -> samples.put(trial, new ArrayList<>()));
    }

    void add(Trial trial, Sample sample) {
        samplesOf(trial).add(sample);
    }

    Map<Workload, List<Trial>> trialsByWorkload() {
        return samples.keySet().stream()
                .collect(Collectors.groupingBy(Trial::workload, LinkedHashMap::new, Collectors.toList()));
    }

    /** One metric's values, in the order of the rounds. */
    double[] values(Trial trial, int metric) {
        return samplesOf(trial).stream()
                .mapToDouble(sample -> sample.values().get(metric))
                .toArray();
    }

    /** A message for each workload whose result was not the same in every trial and round. */
    List<String> disagreements() {
        List<String> messages = new ArrayList<>();
        trialsByWorkload().forEach((workload, trials) -> {
            Map<Long, Set<String>> byChecksum = new LinkedHashMap<>();
            for (Trial trial : trials) {
                if (trial.contender().role() != Contender.Role.INPUT) {
                    samplesOf(trial)
                            .forEach(sample -> byChecksum
                                    .computeIfAbsent(sample.checksum(), key -> new LinkedHashSet<>())
                                    .add(trial.label()));
                }
            }
            if (byChecksum.size() > 1) {
                messages.add("The results of " + workload.name() + " differ. By checksum: " + byChecksum);
            }
        });
        return messages;
    }

    private List<Sample> samplesOf(Trial trial) {
        return requireNonNull(samples.get(trial));
    }
}
