package dev.penstock.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.function.ConsumerFn;
import dev.penstock.job.JobConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release must resume these checkpoints of a job with four sub-tasks. Change the code, never the fixtures. */
class StoredJobTest {
    @TempDir
    Path state;

    private final Queue<String> calls = new ConcurrentLinkedQueue<>();

    private static MapReduceJob<String> job(ConsumerFn<String> onCall) {
        return MapReduceJob.<String, String>of(
                (job, tasks) -> {
                    onCall.accept("map");
                    List.of("a", "b", "c", "d").forEach(name -> tasks.addSinglePropertyTask(name, "text", name + name));
                },
                (job, task) -> {
                    onCall.accept(task.title());
                    return (String) task.props().get("text");
                },
                (job, results) -> {
                    onCall.accept("finish");
                    return String.join(" ", results);
                });
    }

    private String resume(String fixture) throws IOException {
        Path copy = Files.createDirectory(state.resolve(fixture));
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/checkpoints", fixture))) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        try (Penstock engine = Penstock.embedded()) {
            return job(calls::add).run(engine, new JobConfig().setName(fixture).setCheckpointDirectory(state));
        }
    }

    @Test
    void onlyTheSubTaskThatHadFailedRuns() throws IOException {
        assertThat(resume("one-failed")).isEqualTo("aa bb cc dd");
        assertThat(calls).containsExactly("c", "finish");
    }

    @Test
    void aResultThatWasPendingIsReturned() throws IOException {
        assertThat(resume("result-pending")).isEqualTo("aa bb cc dd");
        assertThat(calls).isEmpty();
    }
}
