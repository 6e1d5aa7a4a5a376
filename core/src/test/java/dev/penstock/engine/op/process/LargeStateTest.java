package dev.penstock.engine.op.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.internal.Millis;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** State and timers on real threads, at sizes where a wrong complexity or a leak shows. */
class LargeStateTest {
    private static final Duration TTL = Duration.ofSeconds(1);
    private static final StateSpec<SetState<Long>> SEEN = StateSpecs.set("seen", TTL);

    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));
    private final Pipeline pipeline = Pipeline.create();

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    @Timeout(60)
    void cancellingStopsTimersThatWouldFireForEver() throws Exception {
        CountDownLatch firing = new CountDownLatch(1_000_000);
        pipeline.readFrom(Sources.items(List.of(0L, Millis.LIMIT)))
                .addTimestamps(time -> time)
                .groupingKey(time -> 0)
                .process(new KeyedProcessor<>() {
                    @Override
                    public void process(Long time, KeyedContext<Integer, Object> context) {
                        context.setTimer(time);
                    }

                    @Override
                    public void onTimer(long time, KeyedContext<Integer, Object> context) {
                        context.setTimer(time + 1);
                        firing.countDown();
                    }
                })
                .writeTo(Sinks.noop());
        Job job = engine.newJob(pipeline);
        firing.await();
        job.cancel();
        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
    }

    /** If any of these calls copied or scanned the set, this would take hours. */
    @Test
    @Timeout(60)
    void oneKeyHoldsALargeSetThatIsReadBetweenItsWrites() {
        Stage<Long> oldest = pipeline.readFrom(Sources.generate(600_000, index -> index))
                .setParallelism(1)
                .addTimestamps(index -> index / 300, Duration.ZERO)
                .groupingKey(index -> 0)
                .process((index, context) -> {
                    SetState<Long> seen = context.state(SEEN);
                    seen.add(-1L);
                    seen.remove(-1L);
                    seen.add(index);
                    long first = seen.read().iterator().next();
                    context.emit(!seen.isEmpty().read() && index == 599_999 ? first : null);
                });
        assertThat(engine.collect(oldest)).containsExactly(300_000L);
    }

    @Test
    @Tag("long")
    void heapIsLevelOverKeysThatNeverRepeat() {
        long events = 500_000_000;
        List<Long> usedBytes = new CopyOnWriteArrayList<>();
        pipeline.readFrom(Sources.generate(events, index -> index))
                .addTimestamps(index -> index / 50, Duration.ZERO)
                .groupingKey(index -> index)
                .<Long>process((index, context) -> context.emit(
                        context.state(SEEN).addIfAbsent(index).read() && index % (events / 50) == 1_000_000
                                ? index
                                : null))
                .writeTo(Sinks.forEach(index -> usedBytes.add(usedAfterCollection())));
        engine.newJob(pipeline).join();
        System.out.println("Heap after collection, MiB: "
                + usedBytes.stream().map(bytes -> bytes >> 20).toList());
        assertThat(usedBytes).hasSize(50);
        assertThat(Collections.min(usedBytes.subList(40, 50)))
                .isLessThan(Collections.max(usedBytes.subList(0, 10)) + (8 << 20));
    }

    private static long usedAfterCollection() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
