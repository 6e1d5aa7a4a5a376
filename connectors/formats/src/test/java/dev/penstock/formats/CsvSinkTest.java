package dev.penstock.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvSinkTest {
    record Item(
            String text,
            String more,
            Long count,
            double ratio,
            BigDecimal price,
            Instant at,
            LocalDateTime local,
            ZonedDateTime zoned,
            DayOfWeek day,
            UUID id,
            char mark) {}

    record Note(String text, Integer count) {}

    private static final List<String> PIECES = List.of(
            "",
            " ",
            ",",
            ";",
            "\t",
            "|",
            "\"",
            "\n",
            "\r",
            "\r\n",
            "#",
            "Total",
            "007",
            "=1+1",
            "é",
            "e\u0301",
            "\uD83D\uDE00",
            "\uFEFF",
            "\u3000",
            "\0",
            "sep=;",
            "1,234");

    @TempDir
    Path directory;

    private Path out() {
        return directory.resolve("out.csv");
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(4), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    @Test
    void exactSinkRoundTripsRecords() {
        Random random = new Random(1);
        List<Item> items = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            Instant at = Instant.ofEpochSecond(random.nextLong() >> 24, i % 3 == 0 ? 0 : random.nextInt(1_000_000_000));
            items.add(new Item(
                    text(random),
                    i % 5 == 0 ? null : text(random),
                    i % 7 == 0 ? null : random.nextLong() >> random.nextInt(64),
                    i % 2 == 0 ? Double.longBitsToDouble(random.nextLong()) : random.nextInt(100_000) / 1000.0,
                    BigDecimal.valueOf(random.nextInt(100_000), random.nextInt(12) - 3),
                    at,
                    LocalDateTime.of(2026, 1, 1, 0, 0).plusSeconds(30L * i),
                    Instant.ofEpochSecond(random.nextInt()).atZone(ZoneId.of("Europe/Amsterdam")),
                    DayOfWeek.of(1 + i % 7),
                    new UUID(random.nextLong(), i),
                    (char) random.nextInt(128)));
        }
        Jobs.write(items, Csv.<Item>exactSink(directory).rollAtBytes(20_000));
        assertThat(new HashSet<>(Jobs.read(Csv.source(directory, Item.class)))).isEqualTo(new HashSet<>(items));
    }

    @Test
    void exactSinkRoundTripsSmallTablesOfAnyText() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            List<String> names = List.of("a", "b", "c").subList(0, 1 + random.nextInt(3));
            List<Map<String, String>> rows = Stream.generate(
                            () -> names.stream().collect(Collectors.toMap(name -> name, name -> text(random))))
                    .limit(1 + random.nextInt(4))
                    .toList();
            Jobs.write(
                    rows, Csv.<Map<String, String>>exactSink(out()).singleFile().replace());
            assertThat(Jobs.read(Csv.rows(out()))).as("seed %d", seed).isEqualTo(rows);
        }
    }

    @Test
    void nullEmptyTextAndARowOfNullsAreKeptApart() throws IOException {
        List<Note> notes = List.of(new Note(null, 1), new Note("", null), new Note(null, null));
        Jobs.write(notes, Csv.<Note>exactSink(out()).singleFile());
        assertThat(Files.readString(out())).isEqualTo("text,count\n,1\n\"\",\n,\"\"\n");
        assertThat(Jobs.read(Csv.source(out(), Note.class))).isEqualTo(notes);
    }

    @Test
    void spreadsheetSinkKeepsFormulasAsText() throws IOException {
        List<Map.Entry<String, Object>> cells = Stream.<Object>of(
                        "=1+1", " @SUM(A1)", "-1+2", "+1", "007", "-5", -5, "a=b", 1234567890123456789L)
                .map(value -> Map.entry("k", value))
                .toList();
        Jobs.write(
                cells,
                Csv.<Map.Entry<String, Object>>spreadsheetSink(out(), List.of("name", "=value"))
                        .singleFile());
        assertThat(Files.readString(out()).split("\r\n"))
                .containsExactly(
                        "\uFEFFname,'=value",
                        "k,'=1+1",
                        "k,' @SUM(A1)",
                        "k,'-1+2",
                        "k,'+1",
                        "k,'007",
                        "k,-5",
                        "k,-5",
                        "k,a=b",
                        "k,'1234567890123456789");
    }

    @Test
    void spreadsheetSinkKeepsFormulasAsTextWhereSemicolonsSeparate() throws IOException {
        List<Map.Entry<Integer, String>> rows = List.of(
                Map.entry(1, "a;=F();"),
                Map.entry(2, "a\n @F()\t+1"),
                Map.entry(3, "a;\"=F()"),
                Map.entry(4, "a; b=c"),
                Map.entry(5, "3+F()"),
                Map.entry(-6, "3+F()"),
                Map.entry(-7, "Ann (2-3)"));
        for (List<Map.Entry<Integer, String>> part : List.of(rows.subList(0, 1), rows.subList(1, 7))) {
            Jobs.write(
                    part,
                    Csv.<Map.Entry<Integer, String>>spreadsheetSink(out(), List.of("n", "in;-out"))
                            .singleFile()
                            .append());
        }
        assertThat(Files.readString(out()).split("\r\n"))
                .containsExactly(
                        "\uFEFFn,\"in;'-out\"",
                        "1,\"a;'=F();\"",
                        "2,\"a\n' @F()\t'+1\"",
                        "3,\"a;'\"\"=F()\"",
                        "4,\"a; b=c\"",
                        "5,3+F()",
                        "-6,'3+F()",
                        "-7,Ann (2-3)");
    }

    @Test
    void chosenColumnsAreWrittenEvenWithoutItems() throws IOException {
        Jobs.write(List.of(), Csv.<Note>exactSink(out(), List.of("Count")).singleFile());
        Jobs.write(
                List.of(new Note("x", 1)),
                Csv.<Note>exactSink(out(), List.of("Count")).singleFile().append());
        assertThat(Files.readString(out())).isEqualTo("Count\n1\n");
    }

    @Test
    void appendedRowsFollowTheHeaderOfTheFile() throws IOException {
        Files.writeString(out(), "\uFEFFCount,Text\n1,a");
        Jobs.write(
                List.of(new Note("b", 2)),
                Csv.<Note>exactSink(out()).singleFile().append());
        assertThat(Jobs.read(Csv.source(out(), Note.class))).containsExactly(new Note("a", 1), new Note("b", 2));
        assertThatThrownBy(() -> Jobs.write(
                        List.of(new Note("c", 3)),
                        Csv.<Note>exactSink(out(), List.of("text")).singleFile().append()))
                .hasMessageContaining("Cannot add rows of [text]");
    }

    @Test
    void anItemThatWouldLoseAValueIsRefused() {
        assertThatThrownBy(() -> Jobs.write(
                        List.<Object>of(Map.of("a", 1), Map.of("a", 1, "b", 2)),
                        Csv.exactSink(out()).singleFile()))
                .hasMessageContaining("the item has the columns [a, b], but the file has [a]");
        assertThatThrownBy(() -> Jobs.write(
                        List.<Object>of(Map.of("a", List.of(1))),
                        Csv.exactSink(out()).singleFile()))
                .hasMessageContainingAll("in column a would not be read back", "JSON Lines");
    }
}
