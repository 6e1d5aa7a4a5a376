package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.io.memory.IndexRange;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SourcesTest {
    private final FakeContext context = new FakeContext();

    @Test
    void itemsGoOnAfterARestore() throws Exception {
        Source<String> source = Sources.items("a", null, "b");
        SplitReader<String> reader = context.openFirst(source);
        assertThat(reader.next()).isEqualTo("a");
        assertThat(context.readToEnd(context.restore(source, reader))).containsExactly("b");
    }

    @Test
    void readsMapsAndLists() throws Exception {
        context.map("m").put("k", 1);
        context.list("l").addAll(List.of(2, 1));
        assertThat(context.readAll(Sources.map("m"))).containsExactly(Map.entry("k", 1));
        assertThat(context.readAll(Sources.list("l"))).containsExactly(2, 1);
    }

    @Test
    void generatedSplitsInterleave() throws Exception {
        assertThat(FakeContext.withTasks(3).readAll(Sources.generate(7, i -> i)))
                .containsExactly(0L, 3L, 6L, 1L, 4L, 2L, 5L);
        assertThat(FakeContext.withTasks(3).readAll(Sources.generate(1, i -> i)))
                .containsExactly(0L);
        assertThat(context.readAll(Sources.generate(0, i -> i))).isEmpty();
    }

    @Test
    void aGeneratorEndsNearTheGreatestIndex() throws Exception {
        Split last = new Split("0", new IndexRange(Long.MAX_VALUE - 2, Long.MAX_VALUE, 5));
        assertThat(context.readToEnd(Sources.generate(Long.MAX_VALUE, i -> i).open(last, context)))
                .containsExactly(Long.MAX_VALUE - 2);
    }

    @Test
    void aFailingGeneratorGivesABadRecord() throws Exception {
        Source<Long> source = Sources.generate(3, i -> 6 / (i - 1));
        SplitReader<Long> reader = context.openFirst(source);
        assertThatThrownBy(() -> FakeContext.poll(reader)).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(reader.location()).isEqualTo("index 1");
        assertThat(context.readToEnd(context.restore(source, reader))).containsExactly(6L);
    }

    @Test
    void itemStreamKeepsItsRateWheneverItIsPolled() throws Exception {
        SplitReader<SimpleEvent> reader = context.openFirst(TestSources.itemStream(3));
        context.nowMillis = 999;
        assertThat(FakeContext.poll(reader))
                .containsExactly(new SimpleEvent(0, 0), new SimpleEvent(333, 1), new SimpleEvent(666, 2));
        assertThat(reader.timestamp()).isEqualTo(666);
        context.nowMillis = 100_000;
        assertThat(FakeContext.poll(reader)).hasSize(298);

        reader = context.restore(TestSources.itemStream(1), reader);
        context.nowMillis = 102_000;
        assertThat(FakeContext.poll(reader))
                .containsExactly(new SimpleEvent(100_333, 301), new SimpleEvent(101_333, 302));
    }

    @Test
    void aSocketGivesLinesUntilTheServerCloses() throws Exception {
        int port;
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
            port = server.getLocalPort();
            SplitReader<String> reader = context.openFirst(Sources.socket(loopback.getHostAddress(), port));
            try (Socket client = server.accept()) {
                assertThat(reader.hasNext()).isFalse();
                client.getOutputStream().write("é\r\nb".getBytes(StandardCharsets.UTF_8));
            }
            assertThat(context.readToEnd(reader)).containsExactly("é", "b");
        }
        assertThatThrownBy(() -> context.readAll(Sources.socket(loopback.getHostAddress(), port)))
                .hasMessageContaining(":" + port);
    }

    @Test
    void closingASocketReaderHangsUp() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            SplitReader<String> reader =
                    context.openFirst(Sources.socket(server.getInetAddress().getHostAddress(), server.getLocalPort()));
            try (Socket client = server.accept()) {
                reader.close();
                assertThat(client.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    @Test
    void aBuiltSourceReplaysCommitsAndCloses() throws Exception {
        List<String> calls = new ArrayList<>();
        Source<Integer> source = Sources.builder("pairs", unused -> new AtomicInteger())
                .replay(AtomicInteger::get, AtomicInteger::set, (state, position) -> calls.add("commit " + position))
                .onClose(state -> calls.add("close"))
                .bounded((state, out) -> {
                    out.add(state.getAndIncrement());
                    out.add(state.getAndIncrement());
                    if (state.get() == 4) {
                        out.finish();
                    }
                });
        assertThat(source.guarantee()).isEqualTo(Guarantee.EXACTLY_ONCE);
        SplitReader<Integer> reader = context.openFirst(source);
        assertThat(reader.hasNext()).isTrue();
        assertThat(reader.next()).isZero();
        assertThat(reader.hasPosition()).isFalse();
        assertThat(reader.next()).isOne();
        assertThat(reader.hasPosition()).isTrue();
        reader.committed(reader.position());
        reader = context.restore(source, reader);
        assertThat(FakeContext.poll(reader)).containsExactly(2, 3);
        assertThat(context.readToEnd(context.restore(source, reader))).isEmpty();
        assertThat(calls).containsExactly("commit 2", "close", "close", "close");
    }

    @Test
    void aBuiltStreamHasSplitsAndTimestamps() throws Exception {
        StreamSource<Integer> source = Sources.builder("ticks", 2, (unused, split) -> split)
                .endlessWithTimestamps((split, out) -> IntStream.range(0, 20).forEach(i -> out.add(split, 100 + i)));
        List<Split> splits = source.splits(context);
        SplitReader<Integer> reader = source.open(splits.get(1), context);
        assertThat(reader.hasNext()).isTrue();
        assertThat(reader.next()).isOne();
        assertThat(reader.timestamp()).isEqualTo(100);
        assertThat(source.hasNativeTimestamps()).isTrue();
        assertThat(source.guarantee()).isEqualTo(Guarantee.AT_MOST_ONCE);
        assertThatThrownBy(() -> Sources.builder("ticks", unused -> 0)
                        .endless((state, out) -> {})
                        .resume(splits, context))
                .hasMessageContaining("holds 2 splits");
    }

    @Test
    void connectorsSurviveSerialization() throws Exception {
        Path path = Path.of("x");
        List<Connector> connectors = List.of(
                Sources.items(1, 2),
                Sources.generate(1, i -> i),
                Sources.map("m"),
                Sources.list("l"),
                Sources.files(path, "*")
                        .charset(StandardCharsets.UTF_16)
                        .format(InputFormat.eachLine("n", String::length)),
                Sources.watchFiles(path),
                Sources.socket("localhost", 1),
                Sources.builder("b", unused -> "")
                        .replay(state -> 1, (state, position) -> {})
                        .bounded((state, out) -> {}),
                TestSources.itemStream(1),
                Sinks.logger(),
                Sinks.noop(),
                Sinks.map("m"),
                Sinks.list("l"),
                Sinks.forEach(item -> {}),
                Sinks.files(path).rollAtBytes(1),
                Sinks.builder("b", unused -> "")
                        .transactional(state -> 1, (state, output) -> {})
                        .build((state, item) -> {}));
        for (Connector connector : connectors) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new ObjectOutputStream(bytes).writeObject(connector);
            Connector copy =
                    (Connector) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            assertThat(copy.name()).isEqualTo(connector.name());
        }
    }
}
