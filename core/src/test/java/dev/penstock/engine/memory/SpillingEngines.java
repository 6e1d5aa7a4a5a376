package dev.penstock.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.engine.table.Key;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;

/** Runs stages on real threads and files under a given budget, and checks that no spill file outlives its job. */
abstract class SpillingEngines {
    static final long AMPLE = 1L << 30;

    /** An item or accumulator that no codec can write, so that a job which holds it succeeds only if it never spills. */
    record Unwritable(long number, Runnable hook) {
        Unwritable(long number) {
            this(number, () -> {});
        }
    }

    @TempDir
    Path spillDirectory;

    final Pipeline pipeline = Pipeline.create();

    EngineConfig config(long budget) {
        return new EngineConfig().setThreads(2).setMemoryBudget(budget).setSpillDirectory(spillDirectory);
    }

    Stage<Long> numbers(long count) {
        return pipeline.readFrom(Sources.generate(count, index -> index));
    }

    <T> List<T> collect(long budget, Stage<T> stage) {
        try (Penstock engine = Penstock.embedded(config(budget))) {
            return engine.collect(stage);
        } finally {
            assertThat(spillDirectory).isEmptyDirectory();
        }
    }

    /** Keys that share a key group, and so a spilled part. */
    static List<Long> keysOfOneGroup(int count) {
        Key key = new Key();
        return LongStream.iterate(0, number -> number + 1)
                .filter(number -> key.set(number).group() == 7)
                .limit(count)
                .boxed()
                .toList();
    }
}
