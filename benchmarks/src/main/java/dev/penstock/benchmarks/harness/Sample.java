package dev.penstock.benchmarks.harness;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The outcome of one trial in one round.
 *
 * @param checksum of the job's results; the same for every engine
 * @param values one for each of the workload's metrics
 */
public record Sample(long checksum, List<Double> values) {
    public String format() {
        return checksum + values.stream().map(value -> " " + value).collect(Collectors.joining());
    }

    public static Sample parse(String line) {
        String[] fields = line.split(" ", -1);
        return new Sample(
                Long.parseLong(fields[0]),
                Arrays.stream(fields).skip(1).map(Double::valueOf).toList());
    }
}
