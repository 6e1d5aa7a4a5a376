package dev.penstock.benchmarks;

import dev.penstock.benchmarks.engines.UnrelatedFlink;
import dev.penstock.benchmarks.engines.UnrelatedJet;
import dev.penstock.benchmarks.engines.UnrelatedPenstock;
import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Jvm;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A JVM that runs one engine: first some unrelated pipelines, then the trials that it is sent. */
public final class Fork {
    private Fork() {}

    /** Measures trials that share their engine and JVM flags, and returns a sample for each. */
    static List<Sample> measure(List<Trial> trials) throws IOException, InterruptedException {
        Path samples = Files.createTempFile(Directories.scratch(), "samples", ".txt");
        List<String> args = new ArrayList<>(List.of(samples.toString()));
        trials.forEach(trial -> args.add(encode(trial)));
        List<String> flags = new ArrayList<>(Jvm.serverFlags(trials.get(0)));
        flags.add(0, "-XX:+AlwaysPreTouch");
        Jvm.runToEnd(Jvm.withAllEngines(flags, Fork.class, args));
        return Files.readAllLines(samples).stream().map(Sample::parse).toList();
    }

    /** Takes the file to write samples to, then the encoded trials. */
    public static void main(String[] args) throws Exception {
        Jvm.exitOnFailure();
        List<Trial> trials = Arrays.stream(args).skip(1).map(Fork::decode).toList();
        runUnrelatedPipelines(trials.get(0).engine());
        List<String> samples = new ArrayList<>();
        for (Trial trial : trials) {
            samples.add(trial.measure().format());
        }
        Files.write(Path.of(args[0]), samples);
        System.exit(0);
    }

    private static void runUnrelatedPipelines(Engine engine) throws Exception {
        switch (engine) {
            case PENSTOCK -> UnrelatedPenstock.run();
            case JET -> UnrelatedJet.run();
            case FLINK -> UnrelatedFlink.run();
            case LOOPS -> {}
        }
    }

    static String encode(Trial trial) {
        Workload workload = trial.workload();
        return workload.name() + "," + workload.contenders().indexOf(trial.contender()) + "," + trial.size()
                + trial.settings().stream().map(setting -> "," + setting.name()).collect(Collectors.joining());
    }

    static Trial decode(String text) {
        String[] fields = text.split(",", -1);
        Workload workload = Workloads.named(fields[0]).orElseThrow();
        return new Trial(
                workload,
                workload.contenders().get(Integer.parseInt(fields[1])),
                Setting.setOf(
                        Arrays.stream(fields).skip(3).map(Setting::valueOf).toArray(Setting[]::new)),
                Long.parseLong(fields[2]),
                List.of());
    }
}
