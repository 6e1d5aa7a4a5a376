package dev.penstock.benchmarks.workloads.tiny;

import static dev.penstock.benchmarks.harness.Engine.FLINK;
import static dev.penstock.benchmarks.harness.Engine.JET;
import static dev.penstock.benchmarks.harness.Engine.LOOPS;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;

import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Jvm;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import java.util.List;

/** Times a cold {@link TinyJob} process, with the JVM's default flags and only its own engine's jars. */
public record Tiny(Class<?> main) implements Measurement {
    public static Workload workload() {
        return new Workload(
                "tiny",
                TinyJob.NUMBERS,
                List.of(Metric.cost("s", 7), Metric.cost("MiB", 2)),
                List.of(
                        Contender.of(PENSTOCK, new Tiny(TinyPenstock.class)),
                        Contender.of(JET, new Tiny(TinyJet.class)),
                        Contender.of(FLINK, new Tiny(TinyFlink.class)),
                        Contender.of(LOOPS, new Tiny(TinyLoops.class))));
    }

    @Override
    public boolean startsOwnJvm() {
        return true;
    }

    @Override
    public Sample take(Trial trial) throws Exception {
        ProcessBuilder jvm = Jvm.withOnly(trial.engine(), trial.jvmFlags(), main, List.of());
        long startNanos = System.nanoTime();
        Process process = Jvm.start(jvm);
        List<String> output = process.inputReader().lines().toList();
        Jvm.awaitSuccess(process);
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        return new Sample(number(output, TinyJob.CHECKSUM), List.of(seconds, number(output, "VmHWM:") / 1024.0));
    }

    private static long number(List<String> output, String label) {
        String line = output.stream()
                .filter(candidate -> candidate.startsWith(label))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("[^-0-9]", ""));
    }
}
