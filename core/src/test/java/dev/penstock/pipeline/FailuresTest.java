package dev.penstock.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.EmbeddedTest;
import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.InputFormat;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Failure;
import dev.penstock.job.Job;
import dev.penstock.job.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FailuresTest extends EmbeddedTest {
    @TempDir
    Path directory;

    @Test
    void theMessageNamesStageLineItemCauseAndRemedy() throws IOException {
        Path file = Files.writeString(directory.resolve("prices.txt"), "1\n12,5x\n");

        assertThat(failureOf(pipeline.readFrom(Sources.files(file))
                        .map(Integer::valueOf)
                        .setName("parse")))
                .hasMessageStartingWith("Stage \"parse\" failed on ")
                .hasMessageContaining("prices.txt line 2 (\"12,5x\"): NumberFormatException")
                .hasMessageEndingWith("write this stage's failures() to a sink.")
                .hasCauseInstanceOf(NumberFormatException.class);
    }

    @Test
    void aLongItemIsShortenedToOneLine() {
        String message = failureOf(items("a\n".repeat(100_000)).map(text -> text.charAt(-1)))
                .getMessage();
        assertThat(message).hasSizeLessThan(500).contains("\"a a a ", "...");
    }

    static Stream<Function<Stage<String>, Stage<?>>> parsers() {
        return Stream.of(
                in -> in.map(Integer::valueOf),
                in -> in.filter(text -> Integer.parseInt(text) > 0),
                in -> in.peek(Integer::valueOf),
                in -> in.flatMap(text -> List.of(Integer.valueOf(text))),
                in -> in.<Integer>flatMap(
                        text -> () -> Stream.of(text).map(Integer::valueOf).iterator()),
                in -> in.<Integer>mapMulti((text, emit) -> emit.accept(Integer.valueOf(text))),
                in -> in.mapUsingService(Service.perTask(() -> 10), (radix, text) -> Integer.valueOf(text, radix)),
                in -> in.mapAsync(text -> CompletableFuture.completedFuture(Integer.valueOf(text))),
                in -> in.partition((text, tasks) -> Integer.parseInt(text) % tasks),
                in -> in.addTimestamps(Long::parseLong),
                in -> in.groupingKey(Integer::valueOf).distinct(),
                in -> in.groupingKey(text -> text).aggregate(Aggregates.summingLong(Long::parseLong)),
                in -> in.groupingKey(text -> text).rollingAggregate(Aggregates.summingLong(Long::parseLong)));
    }

    @ParameterizedTest
    @MethodSource("parsers")
    void withFailuresInTheJobItGoesOn(Function<Stage<String>, Stage<?>> parser) {
        Stage<?> parsed = parser.apply(items("1", "x", "3")).setName("parse");
        assertThat(failureOf(parsed))
                .hasMessageStartingWith("Stage \"parse\" failed on ")
                .hasMessageContaining("\"x\"");

        List<Failure> failures = listOf(parsed.failures(), "failures");

        assertThat(engine.collect(parsed)).hasSize(2);
        assertThat(failures).singleElement().satisfies(failure -> {
            assertThat(List.of(failure.stage(), failure.item())).containsExactly("parse", "x");
            assertThat(failure.cause()).isInstanceOf(NumberFormatException.class);
        });
    }

    @Test
    void aLaterStagesFailureIsNeitherTakenNorSwallowedByAnEarlierOne() {
        Stage<String> lenient = items("x")
                .mapMulti((text, emit) ->
                        assertThatThrownBy(() -> emit.accept(text)).isInstanceOf(RuntimeException.class));
        List<Failure> failures = listOf(lenient.failures(), "failures");

        assertThat(failureOf(lenient.map(Integer::valueOf).setName("parse"))).hasMessageStartingWith("Stage \"parse\"");
        assertThat(failures).isEmpty();
    }

    @Test
    void anErrorIsNeverSkipped() {
        Stage<Object> stage = items(1).map(n -> {
            throw new NoClassDefFoundError("Gone");
        });
        stage.failures().writeTo(Sinks.noop());

        assertThat(failureOf(stage))
                .hasCauseInstanceOf(NoClassDefFoundError.class)
                .hasMessageNotContaining("failures()");
    }

    @Test
    void unreadableAndRejectedRecordsGoToFailuresAndAreCounted() throws IOException {
        Path file = Files.writeString(directory.resolve("numbers.txt"), "1\nx\n0\n");
        Stage<Long> source =
                pipeline.readFrom(Sources.files(file).format(InputFormat.eachLine("numbers", Long::valueOf)));
        List<Failure> unread = listOf(source.failures(), "unread");
        Sink<Long> divider = Sinks.builder("divider", context -> 1L).build((one, n) -> Math.floorDiv(one, n));
        List<Failure> rejected = listOf(source.writeTo(divider).failures(), "rejected");
        Job job = engine.newJob(pipeline);
        job.join();

        assertThat(unread)
                .extracting(Failure::location)
                .singleElement()
                .asString()
                .endsWith("numbers.txt line 2");
        assertThat(rejected).extracting(Failure::item).containsExactly(0L);
        assertThat(job.getMetrics().total(Metric.FAILURES)).isEqualTo(2);
    }

    @Test
    void aFloodFromOneCallNamesTheRemedy() {
        Stage<Long> flood = items(1).<Long>mapMulti(
                        (n, emit) -> LongStream.range(0, Long.MAX_VALUE).forEach(emit::accept));
        try (Penstock small = Penstock.embedded(new EngineConfig().setThreads(1).setOverflowLimit(10_000))) {
            assertThatThrownBy(() -> small.collect(flood.distinct()))
                    .hasMessageContainingAll("10000 items", "Use flatMap");
        }
    }
}
