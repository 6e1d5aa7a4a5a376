package dev.penstock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.Fn;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Job;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourceUseTest {
    private static final UnixOperatingSystemMXBean SYSTEM =
            (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

    private final Penstock engine = Penstock.embedded();
    private final Pipeline pipeline = Pipeline.create();

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    @Test
    void aThousandJobsLeaveThreadsDescriptorsAndClassesLevel(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("numbers.txt"), "1\n2\n");
        runJobs(file, 100);
        int threads = Thread.activeCount();
        long descriptors = SYSTEM.getOpenFileDescriptorCount();
        int classes = ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();

        runJobs(file, 1000);

        // The last job's threads may still be ending, and the JVM loads a few classes of its own as code gets hot.
        assertThat(Thread.activeCount()).isLessThan(threads + 20);
        assertThat(SYSTEM.getOpenFileDescriptorCount()).isLessThan(descriptors + 20);
        assertThat(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount())
                .isLessThan(classes + 100);
        assertThat(engine.getJobs()).hasSize(100);
    }

    /** A third of the jobs complete, a third fail and a third are cancelled. */
    private void runJobs(Path file, int count) {
        for (int i = 0; i < count; i++) {
            int fate = i % 3;
            Pipeline next = Pipeline.create();
            next.readFrom(Sources.files(file))
                    .map(line -> Integer.parseInt(line) / fate)
                    .groupingKey(n -> n)
                    .aggregate(Aggregates.counting())
                    .writeTo(Sinks.forEach(result -> {}));
            Job job = engine.newJob(next);
            if (fate == 2) {
                job.cancel();
            }
            Throwable failure = catchThrowable(job::join);
            assertThat(failure instanceof JobFailedException).isEqualTo(fate == 0);
        }
    }

    /** A function for a class loader of its own. */
    public static final class Doubler implements Fn<Long, Long> {
        @Override
        public Long apply(Long n) {
            return 2 * n;
        }
    }

    @Test
    void anEndedJobLetsItsClassLoaderGo() throws Exception {
        WeakReference<ClassLoader> loader = runInOwnLoader();
        for (int tries = 0; tries < 100 && loader.get() != null; tries++) {
            System.gc();
        }
        assertThat(loader.get()).isNull();
    }

    @SuppressWarnings("unchecked")
    private WeakReference<ClassLoader> runInOwnLoader() throws Exception {
        String name = Doubler.class.getName();
        byte[] code;
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            code = in.readAllBytes();
        }
        var loader = new ClassLoader() {
            final Class<?> doubler = defineClass(name, code, 0, code.length);
        };
        Fn<Long, Long> function =
                (Fn<Long, Long>) loader.doubler.getConstructor().newInstance();
        Stage<Long> numbers = Pipeline.create().readFrom(Sources.items(1L));

        assertThat(engine.collect(numbers.map(function).groupingKey(function).distinct()))
                .containsExactly(2L);
        return new WeakReference<>(loader);
    }

    @Test
    @Tag("long")
    void aSlowSinkHoldsMemoryLevel() throws InterruptedException {
        Semaphore written = new Semaphore(0);
        pipeline.readFrom(Sources.generate(Long.MAX_VALUE, i -> new byte[1000]))
                .flatMap(bytes -> List.of(bytes, bytes.clone()))
                .rebalance()
                .writeTo(Sinks.forEach(bytes -> {
                    Thread.sleep(1);
                    written.release();
                }));
        engine.newJob(pipeline);

        written.acquire(5_000);
        long early = usedHeapBytes();
        written.acquire(25_000);
        long late = usedHeapBytes();

        System.out.println("Heap behind a slow sink: " + early / 1024 + " KiB, then " + late / 1024 + " KiB");
        assertThat(late).isLessThan(early + (16 << 20));
    }

    private static long usedHeapBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @Test
    @Tag("long")
    void anIdleJobUsesUnderTwoPercentOfACore() throws InterruptedException {
        pipeline.readFrom(
                        Sources.builder("silent", 4, (context, split) -> split).<Long>endless((split, out) -> {}))
                .withTimestamps(time -> time, Duration.ZERO)
                .groupingKey(time -> time % 10)
                .window(Windows.tumbling(Duration.ofSeconds(1)))
                .aggregate(Aggregates.counting())
                .writeTo(Sinks.logger());
        Job job = engine.newJob(pipeline);
        Thread.sleep(3_000);

        long cpuNanos = SYSTEM.getProcessCpuTime();
        long wallNanos = System.nanoTime();
        Thread.sleep(10_000);
        double share = (double) (SYSTEM.getProcessCpuTime() - cpuNanos) / (System.nanoTime() - wallNanos);

        System.out.println("Share of a core while idle: " + share);
        assertThat(job.getStatus()).isEqualTo(JobStatus.RUNNING);
        assertThat(share).isLessThan(0.02);
    }

    @Test
    void removedListIsForgotten() {
        try (Penstock own = Penstock.embedded()) {
            List<String> first = own.getList("names");
            first.add("a");
            own.removeList("names");
            assertThat(own.getList("names")).isEmpty();
            assertThat(own.getList("names")).isNotSameAs(first);
        }
    }
}
