package dev.penstock.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WorkerExamplesTest {
    private final PrintStream console = System.out;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @BeforeEach
    void capture() {
        System.setOut(new PrintStream(printed, true, UTF_8));
    }

    @AfterEach
    void restore() {
        System.setOut(console);
    }

    private void assertFoundThePlaces() {
        assertThat(Arrays.stream(printed.toString(UTF_8).strip().split("\\s+"))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .containsExactly(new double[] {0, 0, 5, 8, 10, 0}, org.assertj.core.data.Offset.offset(0.02));
    }

    @Test
    void kMeansFindsThePlaces() {
        KMeans.main(new String[0]);
        assertFoundThePlaces();
    }

    @Tag("long")
    @Test
    void kMeansFindsThePlacesOnTwoWorkers() {
        KMeans.main(new String[] {"2"});
        assertFoundThePlaces();
    }

    @Tag("long")
    @Test
    void theBatchWordCountCountsEveryWordOnce() {
        BatchWordCount.main(new String[] {"50000"});
        Map<String, Long> counts = printed.toString(UTF_8)
                .lines()
                .map(line -> line.split("\t", -1))
                .collect(Collectors.toMap(fields -> fields[0], fields -> Long.valueOf(fields[1])));
        assertThat(counts).hasSize(26 + 26 * 26);
        assertThat(counts.values().stream().mapToLong(count -> count).sum()).isEqualTo(4 * 50_000);
    }

    @Tag("long")
    @Test
    void theStreamingWordCountReportsUntilItIsStopped() throws InterruptedException {
        FutureTask<Void> program = new FutureTask<>(() -> StreamingWordCount.main(new String[0]), null);
        Thread thread = new Thread(program);
        thread.start();
        while (thread.isAlive() && !printed.toString(UTF_8).contains("after 1000001 words")) {
            thread.join(100);
        }
        thread.interrupt();
        assertThatThrownBy(program::get).hasCauseInstanceOf(CancellationException.class);
        assertThat(ProcessHandle.current().children()).isEmpty();
    }
}
