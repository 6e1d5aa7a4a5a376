package dev.penstock.dashboard;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.SimpleEvent;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.TestSources;
import dev.penstock.job.Counter;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.window.Windows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Jobs that are worth looking at. */
final class Jobs {
    /** A name that would do harm as markup, JSON or a label. */
    static final String HOSTILE = "<img src=x onerror=alert(1)>\"}\\\n# é😀";

    private static final Counter DISCOUNTS = Counter.named("discounts");

    private Jobs() {}

    /** An endless job whose stage "look up customer", in the middle of a chain, cannot keep up. */
    static Job withSlowStage(Penstock engine, Path checkpoints) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(TestSources.itemStream(5000))
                .withNativeTimestamps(Duration.ZERO)
                .setName("orders")
                .filter(order -> order.sequence() % 10 != 0)
                .setName("paid")
                .rebalance()
                .map(Jobs::lookUp)
                .setName("look up customer")
                .map(Jobs::price)
                .setName("price")
                .groupingKey(order -> order.sequence() % 50)
                .window(Windows.tumbling(Duration.ofSeconds(1)))
                .aggregate(Aggregates.counting())
                .setName("orders per shop")
                .writeTo(Sinks.noop())
                .setName("report");
        return engine.newJob(pipeline, checkpointed("revenue", checkpoints));
    }

    static JobConfig checkpointed(String name, Path directory) {
        return new JobConfig()
                .setName(name)
                .setCheckpointDirectory(directory)
                .setCheckpointInterval(Duration.ofSeconds(1));
    }

    private static SimpleEvent lookUp(SimpleEvent order) throws InterruptedException {
        Thread.sleep(1);
        return order;
    }

    private static SimpleEvent price(SimpleEvent order) {
        DISCOUNTS.add(order.sequence() % 2);
        return order;
    }

    /** A job that has failed, in which every name, the item and the message are {@link #HOSTILE}. */
    static Job failedWithHostileText(Penstock engine) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.items(List.of(HOSTILE)))
                .filter(item -> {
                    Counter.named(HOSTILE).increment();
                    throw new IllegalArgumentException(item);
                })
                .setName(HOSTILE)
                .writeTo(Sinks.noop());
        Job job = engine.newJob(pipeline, new JobConfig().setName(HOSTILE));
        assertThatThrownBy(job::join).isInstanceOf(JobFailedException.class);
        return job;
    }

    /** Waits for as long as the test may take. */
    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(20);
        }
    }
}
