package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SinksTest {
    private final FakeContext context = new FakeContext();

    @Test
    void loggerPrintsTimeStageAndItem() throws Exception {
        context.stageName = "loggerSink";
        context.nowMillis = LocalDateTime.parse("2024-05-01T09:15:02.104")
                .atZone(ZoneId.systemDefault())
                .toInstant()
                .toEpochMilli();
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, false, StandardCharsets.UTF_8));
        try {
            SinkWriter<Object> writer = Sinks.logger().open(context);
            writer.write(new SimpleEvent(context.nowMillis - 4, 3));
            writer.flush();
        } finally {
            System.setOut(original);
        }
        assertThat(printed.toString(StandardCharsets.UTF_8).lines())
                .containsExactly("09:15:02.104 [INFO] [loggerSink#0] (timestamp=09:15:02.100, sequence=3)");
    }

    @Test
    void aFailingActionGivesABadRecord() throws Exception {
        List<Integer> seen = new ArrayList<>();
        SinkWriter<Integer> writer =
                Sinks.<Integer>forEach(item -> seen.add(6 / item)).open(context);
        assertThatThrownBy(() -> writer.write(0)).isInstanceOf(BadRecordException.class);
        writer.write(2);
        assertThat(seen).containsExactly(3);
    }

    @Test
    void writesMapsAndLists() throws Exception {
        SinkWriter<Map.Entry<String, Integer>> map =
                Sinks.<String, Integer>map("m").open(context);
        map.write(Map.entry("k", 1));
        assertThatThrownBy(() -> map.write(new AbstractMap.SimpleEntry<>("k", null)))
                .isInstanceOf(BadRecordException.class);
        SinkWriter<Object> list = Sinks.list("l").open(context);
        for (int i = 0; i < 2000; i++) {
            list.write(i);
        }
        list.flush();
        assertThat(context.map("m")).isEqualTo(Map.of("k", 1));
        assertThat(context.list("l")).isEqualTo(IntStream.range(0, 2000).boxed().toList());
    }

    @Test
    void aBuiltSinkTellsBadItemsFromABrokenDestination() throws Exception {
        SinkWriter<Exception> writer = Sinks.builder("thrower", unused -> "")
                .<Exception>build((state, item) -> {
                    throw item;
                })
                .open(context);
        assertThatThrownBy(() -> writer.write(new NumberFormatException())).isInstanceOf(BadRecordException.class);
        assertThatThrownBy(() -> writer.write(new EOFException())).isInstanceOf(EOFException.class);
        assertThat(writer).isNotInstanceOf(TransactionalWriter.class);
    }

    @Test
    void aBuiltSinkRunsItsHooks() throws Exception {
        List<String> calls = new ArrayList<>();
        Sink<String> sink = Sinks.builder("batches", unused -> new StringBuilder())
                .onFlush(state -> calls.add("flush"))
                .onClose(state -> calls.add("close"))
                .transactional(
                        StringBuilder::toString,
                        (state, batch) -> calls.add("commit " + batch),
                        state -> calls.add("discard"))
                .build((StringBuilder state, String item) -> state.append(item));
        TransactionalWriter<String> writer = (TransactionalWriter<String>) sink.open(context);
        writer.recover(List.of("old"));
        writer.write("new");
        writer.flush();
        writer.commit(writer.prepare(false, false));
        writer.close();
        assertThat(sink.guarantee()).isEqualTo(Guarantee.EXACTLY_ONCE);
        assertThat(calls).containsExactly("commit old", "discard", "flush", "commit new", "close");
    }
}
