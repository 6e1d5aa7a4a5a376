package dev.penstock.micrometer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Counter;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.Measurement;
import dev.penstock.pipeline.Pipeline;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PenstockMetricsTest {
    private final Penstock engine = Penstock.embedded();
    private final MeterRegistry registry = new SimpleMeterRegistry();

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    private Job run(String name, int items) {
        Counter seen = Counter.named("seen items");
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(items, i -> i))
                .setName("numbers")
                .filter(item -> {
                    seen.increment();
                    return true;
                })
                .writeTo(Sinks.noop());
        Job job = engine.newJob(pipeline, new JobConfig().setName(name));
        job.join();
        return job;
    }

    private FunctionCounter awaitItemsRead(String job, double count) throws InterruptedException {
        while (true) {
            FunctionCounter read = registry.find("penstock.stage.items.read")
                    .tags("job_name", job, "stage", "numbers")
                    .functionCounter();
            if (read != null && read.count() == count) {
                return read;
            }
            Thread.sleep(10);
        }
    }

    @Test
    void oneJobGivesAMeterForEachOfItsMeasurementsUntilClosed() {
        run("other", 1);
        Job job = run("orders", 70);
        PenstockMetrics metrics = new PenstockMetrics(job);
        metrics.bindTo(registry);

        assertThat(registry.getMeters()).hasSameSizeAs(Measurement.of(List.of(job)));
        assertThat(registry.get("penstock.counter")
                        .tag("name", "seen items")
                        .functionCounter()
                        .count())
                .isEqualTo(70);
        assertThat(registry.get("penstock.job.status")
                        .tag("status", "COMPLETED")
                        .gauge()
                        .value())
                .isEqualTo(1);

        metrics.close();
        assertThat(registry.getMeters()).isEmpty();
        assertThatThrownBy(() -> metrics.bindTo(registry)).hasMessageContaining("closed");
    }

    @Test
    void engineShowsLaterJobsAndNoCounterEverFalls() throws InterruptedException {
        try (PenstockMetrics metrics = new PenstockMetrics(engine)) {
            metrics.bindTo(registry);
            run("orders", 70);
            FunctionCounter first = awaitItemsRead("orders", 70);
            run("orders", 5);
            assertThat(awaitItemsRead("orders", 5)).isNotSameAs(first);
            assertThat(first.count()).isEqualTo(70);
        }
    }

    @Test
    void gaugesOfJobsOutOfReachAreUnknownAndThoseThatEndAreRemoved() {
        Meters meters = new Meters(registry);
        Measurement count = new Measurement("count", Map.of(), 3, true);
        meters.show(List.of(count, new Measurement("level", Map.of(), 2, false)));

        meters.showUnknown();
        assertThat(registry.get("penstock.level").gauge().value()).isNaN();
        assertThat(registry.get("penstock.count").functionCounter().count()).isEqualTo(3);

        meters.show(List.of(count));
        assertThat(registry.getMeters()).map(meter -> meter.getId().getName()).containsExactly("penstock.count");
    }
}
