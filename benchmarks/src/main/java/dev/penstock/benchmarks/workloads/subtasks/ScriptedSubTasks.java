package dev.penstock.benchmarks.workloads.subtasks;

import static java.util.Objects.requireNonNull;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.job.JobConfig;
import dev.penstock.mapreduce.MapReduceJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/** Sub-tasks in JavaScript, against a loop on each core that calls GraalJS with no time limit. The rate is in steps of work. */
public final class ScriptedSubTasks {
    private static final int STEPS = 20_000;
    private static final String SOURCE = """
            function map(job, list) {
              for (let id = 0; id < job.params.count; id++) list.addSinglePropertyTask('id ' + id, 'id', id);
            }
            function reduce(job, task) { return work(task.props.id); }
            function work(id) {
              let state = id + 1;
              for (let step = 0; step < %d; step++) state = state * 48271 %% 2147483647;
              return state;
            }
            """.formatted(STEPS);

    private ScriptedSubTasks() {}

    public static Workload workload() {
        return Workload.of(
                "script",
                4000L * STEPS,
                Metric.rate(0.5),
                Contender.timed(Engine.PENSTOCK, ScriptedSubTasks::onPenstock, Setting.PARALLEL_GC),
                Contender.timed(Engine.LOOPS, ScriptedSubTasks::onGraalJs, Setting.PARALLEL_GC)
                        .as("GraalJS alone", Contender.Role.RIVAL));
    }

    private static void onPenstock(Trial trial) throws IOException {
        Path file = Files.writeString(Directories.scratch().resolve("job.js"), SOURCE);
        Object results = MapReduceJob.script(file)
                .run(PenstockEngine.ENGINE, new JobConfig().put("count", trial.size() / STEPS));
        Checksum checksum = Checksum.open();
        ((List<?>) requireNonNull(results)).forEach(result -> checksum.add((Long) result));
    }

    private static void onGraalJs(Trial trial) {
        Loops.onEachThread(thread -> {
            try (Context context = Context.newBuilder("js")
                    .option("engine.WarnInterpreterOnly", "false")
                    .build()) {
                context.eval("js", SOURCE);
                Value work = context.getBindings("js").getMember("work");
                Checksum checksum = Checksum.open();
                for (long id = thread; id < trial.size() / STEPS; id += Loops.THREADS) {
                    checksum.add(work.execute((double) id).asLong());
                }
            }
        });
    }
}
