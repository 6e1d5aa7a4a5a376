package dev.penstock.tset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.function.ConsumerFn;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sinks, streams and their ends, in this process. */
class ActionsTest {
    private static final BlockingQueue<String> EVENTS = new LinkedBlockingQueue<>();

    @BeforeEach
    void forget() {
        EVENTS.clear();
    }

    private static void submit(Worker body) {
        Submitter.submitJob(Scripted.job(body).build());
    }

    /** Reports its partition and items when it is closed. */
    static class Keeping implements SinkFunc<Object> {
        private final List<Object> items = new ArrayList<>();
        private int index;

        @Override
        public void prepare(TSetContext context) {
            index = context.getIndex();
        }

        @Override
        public boolean add(Object item) {
            return items.add(item);
        }

        @Override
        public void close() {
            EVENTS.add(index + "=" + items);
        }
    }

    static final class KeepingAction extends Keeping implements ConsumerFn<Object> {
        @Override
        public void accept(Object item) {
            add(item);
        }
    }

    @Test
    void aBatchActionRunsAtOnceWithACopyForEachPartition() {
        submit(workers -> {
            TSet<Integer> numbers = TSetEnvironment.initBatch(workers).createSource(new Range(4), 2);
            numbers.sink(new Keeping());
            assertThat(EVENTS).containsExactlyInAnyOrder("0=[0, 2]", "1=[1, 3]");
            EVENTS.clear();
            numbers.forEach(new KeepingAction());
            assertThat(EVENTS).containsExactlyInAnyOrder("0=[0, 2]", "1=[1, 3]");
        });
    }

    @Test
    void lazyActionsShareOnePass() {
        submit(workers -> {
            BatchEnvironment env = TSetEnvironment.initBatch(workers);
            TSet<Integer> numbers = env.createSource(new Range(1), 1).filter(n -> EVENTS.add("read " + n));
            numbers.lazySink(new Keeping());
            numbers.lazyForEach(n -> EVENTS.add("each " + n));
            assertThat(EVENTS).isEmpty();
            env.run();
            assertThat(EVENTS).containsExactlyInAnyOrder("read 0", "each 0", "0=[0]");
        });
    }

    @Test
    void anAnonymousSourceMayCaptureWhatIsNotSerializable() {
        record Limit(int items) {}
        Limit limit = new Limit(2);
        submit(workers -> assertThat(TSetEnvironment.initBatch(workers)
                        .createSource(
                                new SourceFunc<Integer>() {
                                    private int count;

                                    @Override
                                    public boolean hasNext() {
                                        return count < limit.items();
                                    }

                                    @Override
                                    public Integer next() {
                                        return count++;
                                    }
                                },
                                2)
                        .getData())
                .containsExactlyInAnyOrder(0, 0, 1, 1));
    }

    @Test
    void readsAndWritesWithTheConnectorsOfPipelines(@TempDir Path directory) throws IOException {
        Path in = Files.writeString(directory.resolve("in.txt"), "a\nb\n");
        Path out = directory.resolve("out.txt");
        submit(workers -> TSetEnvironment.initBatch(workers)
                .readFrom(Sources.files(in), 2)
                .map(line -> line + line)
                .gather()
                .writeTo(Sinks.files(out).singleFile()));
        assertThat(Files.readAllLines(out)).containsExactlyInAnyOrder("aa", "bb");
    }

    /** Has nothing at every other call, and nothing at all after its last number. */
    static final class Hesitant implements SourceFunc<Integer> {
        private int calls;
        private int count;

        @Override
        public boolean hasNext() {
            return calls++ % 2 == 1 && count < 5;
        }

        @Override
        public Integer next() {
            return count++;
        }
    }

    @Test
    void aStreamOutlastsItsPausesAndEndsWithAnInterrupt() throws Exception {
        FutureTask<Void> submission = new FutureTask<>(
                () -> submit(workers -> {
                    StreamingEnvironment env = TSetEnvironment.initStreaming(workers);
                    TSet<Integer> numbers = env.createSource(new Hesitant(), 2);
                    numbers.window(Windows.tumbling(Duration.ofMillis(20)))
                            .gather()
                            .flatMap(WindowResult::result)
                            .forEach(n -> EVENTS.add(n.toString()));
                    numbers.sink(new Keeping());
                    env.run();
                }),
                null);
        Thread submitter = new Thread(submission);
        submitter.start();
        List<String> seen = new ArrayList<>();
        while (seen.size() < 10) {
            seen.add(EVENTS.take());
        }
        assertThat(seen).containsExactlyInAnyOrder("0", "0", "1", "1", "2", "2", "3", "3", "4", "4");

        submitter.interrupt();
        assertThatThrownBy(submission::get).hasCauseInstanceOf(CancellationException.class);
        assertThat(EVENTS).containsExactlyInAnyOrder("0=[0, 1, 2, 3, 4]", "1=[0, 1, 2, 3, 4]");
    }

    @Test
    void aSinkThatRefusesFailsTheJobWithNoRestart(@TempDir Path checkpoints) {
        WorkerJob job = Scripted.job(workers -> {
                    StreamingEnvironment env = TSetEnvironment.initStreaming(workers);
                    env.createSource(new Range(5), 1).sink(n -> EVENTS.add("got " + n) && n < 1);
                    env.run();
                })
                .setConfig(new JobConfig().setCheckpointDirectory(checkpoints))
                .build();
        assertThatThrownBy(() -> Submitter.submitJob(job))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining("Stage \"sink\" failed on 1")
                .hasMessageContaining("add returned false");
        assertThat(EVENTS).containsExactly("got 0", "got 1");
    }

    @Test
    void aCacheInThisProcessIsCollectedWithItsSet() {
        submit(workers -> {
            WeakReference<Object> item = new WeakReference<>(TSetEnvironment.initBatch(workers)
                    .createSource(new Range(1), 1)
                    .map(n -> new Object())
                    .cache()
                    .getData()
                    .get(0));
            for (int i = 0; i < 50 && item.get() != null; i++) {
                System.gc();
            }
            assertThat(item.get()).isNull();
        });
    }
}
