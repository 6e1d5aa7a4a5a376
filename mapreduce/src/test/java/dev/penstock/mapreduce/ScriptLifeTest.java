package dev.penstock.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.job.Counter;
import dev.penstock.job.JobConfig;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a script starts, stops and goes on. */
@Timeout(120)
class ScriptLifeTest {
    private static final String ONE_TASK = "function map(job, list) { list.addTask('only', {}); }\n";

    @AutoClose
    private final Penstock engine = Penstock.embedded();

    @TempDir
    Path directory;

    private MapReduceJob<Object> script(String source) throws IOException {
        return MapReduceJob.script(Files.writeString(directory.resolve("job.js"), source));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ONE_TASK
                        + "function reduce(job) { job.services.started(); for (;;) try { for (;;); } finally { continue; } }",
                ONE_TASK + "function reduce() {} function finish(job) { job.services.started(); for (;;); }"
            })
    void cancellingEndsAnEndlessLoopAndItsThread(String source) throws Exception {
        BlockingQueue<Thread> started = new LinkedBlockingQueue<>();
        MapReduceJob<Object> job = script(source).addService("started", none -> started.add(Thread.currentThread()));
        CompletableFuture<Object> result = CompletableFuture.supplyAsync(() -> job.run(engine, new JobConfig()));
        Thread thread = started.take();
        while (engine.getJobs().isEmpty()) {
            Thread.sleep(10);
        }
        engine.getJobs().get(0).cancel();
        thread.join();
        assertThatThrownBy(result::join).hasCauseInstanceOf(CancellationException.class);
    }

    @Test
    void workerGoesOnWithANewInstanceAfterATimeout() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        ScriptFunctions functions = ScriptFunctions.load(Files.writeString(directory.resolve("job.js"), """
                        let seen = 0;
                        function reduce(job) { seen++; if (job.services.hangs()) for (;;); return seen; }
                        """))
                .withService("hangs", none -> calls.incrementAndGet() == 2);
        JobContext job = new JobContext(null, 2000);
        SubTask task = new SubTask(0, "only", Map.of());
        try {
            assertThat(functions.reduce(job, task)).isEqualTo(1L);
            assertThatThrownBy(() -> functions.reduce(job, task)).hasMessageEndingWith("No result in 2000 ms");
            assertThat(functions.reduce(job, task)).isEqualTo(1L);
        } finally {
            functions.workerEnds();
        }
    }

    @Test
    void serviceThatFinishCallsCanCount() throws IOException {
        Counter listings = Counter.named("listings");
        script(ONE_TASK + "function reduce() {} function finish(job) { return job.services.title(); }")
                .addService("title", none -> {
                    listings.increment();
                    return "only";
                })
                .run(engine, new JobConfig());
        assertThat(engine.getJobs().get(0).getMetrics().count(listings)).isEqualTo(1);
    }

    /** The fixture holds this script, and the checkpoint of a run in which only the sub-task "last" failed. */
    @Test
    void checkpointOfTheFirstReleaseGoesOn() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("src/test/resources/script-checkpoint-1.zip"));
                Stream<Path> files = Files.walk(zip.getPath("/"))) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, directory.resolve(file.toString().substring(1)));
            }
        }
        Object result = MapReduceJob.script(directory.resolve("job.js"))
                .setRetries(0, Duration.ZERO)
                .run(
                        engine,
                        new JobConfig()
                                .setName("job.js")
                                .setCheckpointDirectory(directory.resolve("state"))
                                .put("run", "new"));
        String props = "{id=9007199254740993, list=[1, 0.5, null, true, {a=é}]}";
        assertThat(result).hasToString("[[old, " + props + "], [new, " + props + "]]");
    }
}
