package dev.penstock.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.engine.embedded.ThreadScheduler;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.engine.task.Scheduler;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.JobConfig;
import dev.penstock.storage.Disk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Random pipelines, undisturbed, against a naive evaluation. */
@ExtendWith(Warnings.class)
class RandomPipelinesTest {
    @Test
    void seededHostGivesTheNaiveResult() {
        for (long seed = 0; seed < 200; seed++) {
            for (int setting = 0; setting < 3; setting++) {
                long schedule = 3 * seed + setting;
                check(seed, setting, engine -> new SeededScheduler(schedule, 0));
            }
        }
    }

    @Test
    void threadsGiveTheNaiveResult() {
        for (long seed = 0; seed < 60; seed++) {
            check(seed, 3, engine -> new ThreadScheduler(engine.getThreads()));
        }
    }

    @Test
    void pipelinesUseEveryOperation() {
        Set<String> used = new HashSet<>();
        for (long seed = 0; seed < 200; seed++) {
            used.addAll(new Scenario(seed).operations);
        }
        assertThat(used).containsAll(Operation.ALL.stream().map(Operation::name).toList());
    }

    private static void check(long seed, int setting, Function<EngineConfig, Scheduler> schedulers) {
        Scenario scenario = new Scenario(seed);
        EngineConfig engine =
                Stream.generate(scenario::engine).skip(setting).findFirst().orElseThrow();
        JobConfig config = new JobConfig();
        if (!scenario.isBounded() || setting == 0) {
            config.setName("job")
                    .setCheckpointDirectory(Path.of("/simulated/checkpoints"))
                    .setCheckpointInterval(Duration.ofMillis(3))
                    .setRestartLimit(0);
        }
        Disk disk = new SimulatedDisk(seed);
        Scheduler scheduler = schedulers.apply(engine);
        scenario.world.answerOn(scheduler);
        try (LocalHost host = new LocalHost(engine, scheduler, disk)) {
            host.submit(scenario.pipeline.toPlan(), config).join();
            scenario.verify(disk);
        } catch (Exception | AssertionError e) {
            throw new AssertionError(
                    "Seed " + seed + ", setting " + setting + ": " + e.getMessage() + "\n" + scenario, e);
        }
    }
}
