package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.job.Counter;
import dev.penstock.job.JobMetrics;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.DiskImages;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.state.TimestampedValue;
import dev.penstock.window.WindowResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Every release must resume this checkpoint, which holds the stored classes that those of {@code FormatOneTest} lack. It
 * was taken after ten seconds of an item stream, and none of its output had been committed.
 */
@ExtendWith(Warnings.class)
class StoredClassesTest {
    private static final String FIXTURE = "stored-classes-1.zip";

    private final Rig rig = new Rig();
    private final MemoryServer small = new MemoryServer(1 << 20);
    private final MemoryServer large = new MemoryServer(1 << 20);
    private final List<Object> kept = new ArrayList<>();
    private final List<Long> sums = new ArrayList<>();

    /** The public classes that a user may keep in state. */
    private static List<Object> publicValues() {
        return List.of(
                new WindowResult<>("key", 10, 20, 3L, true),
                new TimestampedValue<>(5, "value"),
                new SimpleEvent(6, 7),
                new Split("split", 8L),
                new Counter("counter"),
                new JobMetrics.SplitTime("stage", "split", 9),
                new JobMetrics.Fault("message", "trace"),
                Guarantee.EXACTLY_ONCE);
    }

    private Pipeline pipeline(List<Object> initialValues) {
        Pipeline pipeline = Pipeline.create();
        Stage<Long> numbers = pipeline.readFrom(TestSources.itemStream(10))
                .withoutTimestamps()
                .setName("stream")
                .map(SimpleEvent::sequence);
        large.padding = new byte[5000];
        numbers.writeTo(small).setName("inside the checkpoint").setParallelism(1);
        numbers.writeTo(large).setName("attached").setParallelism(1);
        numbers.groupingKey(number -> new SimpleEvent(0, 0))
                .mapStateful(() -> initialValues, (values, key, number) -> values)
                .setName("values")
                .writeTo(Sinks.forEach(kept::add));
        numbers.groupingKey(number -> 0)
                .rollingAggregate(
                        Aggregates.filtering((Long number) -> number > 150, Aggregates.reducing(0L, Long::sum)))
                .setName("nothing yet")
                .writeTo(Sinks.forEach(sum -> sums.add(sum.getValue())));
        return pipeline;
    }

    @BeforeEach
    void resumeUntilSecondTwenty() throws IOException {
        DiskImages.load(getClass().getResourceAsStream(FIXTURE), rig.disk);
        rig.start(pipeline(List.of()));
        rig.advance(20_000);
        rig.job.suspend();
    }

    @Test
    void pendingOutputIsWrittenAndTheStreamGoesOnBehindIt() {
        List<Long> all = LongStream.rangeClosed(0, 200).boxed().toList();
        assertThat(small.rows).isEqualTo(all);
        assertThat(large.rows).isEqualTo(all);
        assertThat(kept).as("the items that were read").hasSizeBetween(100, 101);
    }

    @Test
    void publicClassesComeBackAsKeysAndValues() {
        assertThat(kept).containsOnly(publicValues());
    }

    @Test
    void aReductionOfNothingGoesOn() {
        assertThat(sums)
                .startsWith(0L)
                .endsWith(LongStream.rangeClosed(151, 200).sum());
    }

    /** Writes the fixture into a directory. */
    public static void main(String[] args) throws IOException {
        StoredClassesTest job = new StoredClassesTest();
        job.small.hazard = job.large.hazard = () -> {
            throw new AssertionError("The process dies before it commits");
        };
        job.rig.start(job.pipeline(publicValues()));
        job.rig.advance(9_900);
        job.rig.advance(100);
        DiskImages.save(job.rig.disk, List.of(Rig.JOB_DIRECTORY), Path.of(args[0], FIXTURE));
    }
}
