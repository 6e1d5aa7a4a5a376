package dev.penstock.benchmarks.harness;

import java.util.List;

/**
 * One job, written for several engines.
 *
 * @param size the number of input items in a full run
 */
public record Workload(String name, long size, List<Metric> metrics, List<Contender> contenders) {
    public static Workload of(String name, long size, Metric metric, Contender... contenders) {
        return new Workload(name, size, List.of(metric), List.of(contenders));
    }
}
