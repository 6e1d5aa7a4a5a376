package dev.penstock.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.penstock.formats.json.JsonFormat;
import dev.penstock.formats.json.JsonOutput;
import dev.penstock.io.FileSource;
import dev.penstock.io.OutputFormat;
import dev.penstock.io.ValueFormat;
import dev.penstock.job.Failure;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonLinesTest {
    record Click(String userName, long time) {}

    record Box<T>(T content, List<Box<T>> inner) {}

    record Visit(
            Box<Click> box,
            Map<String, Integer> counts,
            Instant at,
            LocalDate day,
            BigDecimal price,
            double ratio,
            DayOfWeek weekday,
            Optional<String> note) {}

    record Renamed(@JsonProperty("class") String kind) {}

    static final class Plain {
        private final int count;
        private List<String> tags = List.of("none");

        Plain() {
            count = Integer.parseInt("0");
        }
    }

    @TempDir
    Path directory;

    private FileSource<Click> clicks(String text) throws IOException {
        return JsonLines.source(Jobs.file(directory, text), Click.class);
    }

    private static <T> T parse(Class<T> type, String json) throws Exception {
        return JsonLines.format(type).read(json.getBytes(UTF_8));
    }

    @Test
    void keysMatchInAnyOrderAndSpelling() throws IOException {
        String text = """
                \uFEFF{"userName":"a","time":1}\r

                  {"TIME":1.0,"extra":{"time":[2]},"user_name":"a"}\t
                {"User Name":"\\u0061","time":"1"}""";
        assertThat(Jobs.read(clicks(text))).hasSize(3).containsOnly(new Click("a", 1));
    }

    @Test
    void eachBadLineGoesToFailuresAndSpoilsNoOther() throws IOException {
        Map<String, String> reasons = new LinkedHashMap<>();
        reasons.put("{\"userName\":\"a\",", "one whole value on each line");
        reasons.put("{\"userName\":\"a", "not valid JSON");
        reasons.put("{\"time\":1}{\"time\":2}", "more text follows");
        reasons.put("{\"time\":1},", "more text follows");
        reasons.put("{\"time\":1.5}", "at time, \"1.5\" is not a whole number");
        reasons.put("{\"time\":\"soon\"}", "at time, ");
        reasons.put("{\"time\":\"\"}", "time");
        reasons.put("{\"time\":null}", "cannot be null");
        reasons.put("{\"userName\":\"a\"}", "cannot be missing");
        reasons.put("{\"TIME\":1,\"Time\":2}", "two keys");
        reasons.put("{\"other\":1}", "no key matches");
        reasons.put("[{\"time\":1}]", "jq -c");
        reasons.put("null", "null");
        reasons.put("}", "not valid JSON");
        reasons.put("{\"time\":1,\"x\":" + "[".repeat(501) + "]".repeat(501) + "}", "past a limit");
        String good = "\n{\"userName\":\"b\",\"time\":2}\n";
        Jobs.Outcome<Click> outcome = Jobs.attempt(clicks(String.join(good, reasons.keySet()) + good));
        assertThat(outcome.items()).hasSize(reasons.size()).containsOnly(new Click("b", 2));
        assertThat(outcome.failures()).map(Failure::item).containsExactlyElementsOf(reasons.keySet());
        assertThat(outcome.messages())
                .zipSatisfy(
                        reasons.values(),
                        (message, reason) -> assertThat(message).contains(reason));
        assertThat(outcome.messages().get(2)).startsWith("in.txt line 5: ");
    }

    @Test
    void linesOfEveryLengthAroundTheParsersBufferAreRead() throws IOException {
        List<Click> clicks = IntStream.range(3950, 4050)
                .mapToObj(n -> new Click("x".repeat(n) + (n % 3 == 0 ? "é" : ""), n))
                .toList();
        Jobs.write(clicks, JsonLines.<Click>sink(directory.resolve("out")).singleFile());
        assertThat(Jobs.read(JsonLines.source(directory, Click.class))).isEqualTo(clicks);
    }

    @Test
    void invalidBytesAreABadRecordEvenUnderAnIgnoredKey() throws IOException {
        Path file = Files.writeString(
                directory.resolve("in.txt"),
                "{\"time\":1,\"x\":\"é\"}\n{\"time\":2,\"userName\":\"é\"}\n",
                StandardCharsets.ISO_8859_1);
        FileSource<Click> source = JsonLines.source(file, Click.class);
        assertThat(Jobs.attempt(source).messages()).hasSize(2).allMatch(message -> message.contains("charset"));
        assertThat(Jobs.read(source.charset(StandardCharsets.ISO_8859_1))).contains(new Click("é", 2));
    }

    @Test
    void theSinkAndTheFormatRoundTrip() throws Exception {
        Box<Click> box = new Box<>(new Click("a\nb", 1), List.of(new Box<>(null, List.of())));
        Visit visit = new Visit(
                box,
                Map.of("User_Name", 1),
                Instant.ofEpochSecond(5, 7),
                LocalDate.of(2026, 1, 2),
                new BigDecimal("0.10"),
                Double.NaN,
                DayOfWeek.MONDAY,
                Optional.empty());
        Jobs.write(List.of(visit), JsonLines.sink(directory));
        assertThat(Jobs.read(JsonLines.source(directory, "*.jsonl", Visit.class)))
                .containsExactly(visit);
        ValueFormat<Visit> format = JsonLines.format(Visit.class);
        assertThat(format.read(format.write(visit))).isEqualTo(visit);
    }

    @Test
    void itemThatFailsHalfWrittenLeavesNoTraceInTheNextLine() throws Exception {
        List<Object> cycle = new ArrayList<>(List.of("x".repeat(5000)));
        cycle.add(cycle);
        OutputFormat<Object> output = new JsonOutput(new JsonFormat<>(Object.class)).forTask();
        assertThat(output.line(1)).hasToString("1");
        assertThatThrownBy(() -> output.line(cycle)).hasMessageContaining("depth");
        assertThat(output.line(List.of("a"))).hasToString("[\"a\"]");
        assertThat(output.line(2)).hasToString("2");
    }

    @Test
    void entriesKeepTheirKeysWhole() throws IOException {
        Path out = directory.resolve("out");
        Jobs.write(
                List.<Object>of(Map.entry(new Click("a", 1), 2L)),
                JsonLines.sink(out).singleFile());
        assertThat(Files.readString(out)).isEqualTo("{\"key\":{\"userName\":\"a\",\"time\":1},\"value\":2}\n");
    }

    @Test
    void plainClassesAnnotatedClassesMapsAndScalarsAreRead() throws Exception {
        Plain plain = parse(Plain.class, "{\"COUNT\":3}");
        assertThat(plain.count + " " + plain.tags).isEqualTo("3 [none]");
        assertThat(JsonLines.format(Plain.class).write(plain))
                .asString()
                .isEqualTo("{\"count\":3,\"tags\":[\"none\"]}");
        assertThat(parse(Renamed.class, "{\"class\":\"x\"}")).isEqualTo(new Renamed("x"));
        assertThat(Jobs.read(JsonLines.rows(Jobs.file(directory, "{\"a\":[1]}"))))
                .containsExactly(Map.of("a", List.of(1)));
        assertThat(Jobs.read(JsonLines.source(Jobs.file(directory, "1\n23\n"), Long.class)))
                .containsExactly(1L, 23L);
        assertThat(Jobs.read(JsonLines.source(Jobs.file(directory, "\"a\"\n\"b\""), String.class)))
                .containsExactly("a", "b");
        assertThat(Jobs.read(JsonLines.source(Jobs.file(directory, "[1]\n[2]"), int[].class)))
                .containsExactly(new int[] {1}, new int[] {2});
    }

    @Test
    void numbersAreNeverRoundedOrWrapped() throws Exception {
        record Sizes(Long large, Byte small) {}
        assertThat(parse(Sizes.class, "{\"large\":1.7672256E12,\"small\":-128}"))
                .isEqualTo(new Sizes(1_767_225_600_000L, Byte.MIN_VALUE));
        assertThatThrownBy(() -> parse(Sizes.class, "{\"large\":1.2345678901234567E18}"))
                .hasMessageContaining("lost its last digits");
        assertThatThrownBy(() -> parse(Sizes.class, "{\"large\":1e999999999}")).hasMessageContaining("not a number");
        assertThatThrownBy(() -> parse(Sizes.class, "{\"small\":200}")).hasMessageEndingWith("and 127.");
    }

    @Test
    void fractionsNeverOverflowToInfinity() throws Exception {
        record Reals(Double wide, Float narrow) {}
        assertThat(parse(Reals.class, "{\"wide\":Infinity,\"narrow\":-Infinity}"))
                .isEqualTo(new Reals(Double.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY));
        assertThat(parse(Reals.class, "{\"wide\":1e308,\"narrow\":3}")).isEqualTo(new Reals(1e308, 3f));
        assertThatThrownBy(() -> parse(Reals.class, "{\"wide\":1e309}")).hasMessageContaining("1e309 is too large");
        assertThatThrownBy(() -> parse(Reals.class, "{\"narrow\":1e39}")).hasMessageContaining("1e39 is too large");
    }

    @Test
    void datesAreNeverGuessed() throws Exception {
        record Event(Instant at) {}
        Event event = new Event(Instant.parse("2026-01-31T14:05:00Z"));
        for (String at : List.of("1769868300", "1769868300000", "\"2026-01-31 15:05:00+01:00\"")) {
            assertThat(parse(Event.class, "{\"at\":" + at + "}")).isEqualTo(event);
        }
        assertThatThrownBy(() -> parse(Event.class, "{\"at\":\"03/04/2026 10:00Z\"}"))
                .hasMessageContainingAll("at at", "ambiguous", "ISO 8601");
        assertThatThrownBy(() -> parse(Event.class, "{\"at\":1769868300} x")).hasMessageContaining("not valid JSON");
    }

    @Test
    void largeFilesAreReadInParallelAndGzipWhole() throws IOException {
        String text = IntStream.range(0, 10_000)
                .mapToObj(i -> "{\"userName\":\"" + "u".repeat(100) + "\",\"time\":" + i + "}\n")
                .collect(Collectors.joining());
        Jobs.file(directory, text);
        Files.write(directory.resolve("more.gz"), Jobs.gzip(text));
        FileSource<Click> source = JsonLines.source(directory, Click.class);
        assertThat(source.splits(new Tasks(2))).hasSize(3);
        assertThat(Jobs.attempt(source, 2).items().stream()
                        .mapToLong(Click::time)
                        .sum())
                .isEqualTo(10_000L * 9_999);
    }
}
