package dev.penstock.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.penstock.job.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a file could be read in two ways, it gives the evident one, or a message that names the cause. */
class CsvGuessesTest {
    record City(String city, String code) {}

    @TempDir
    Path directory;

    private CsvSource<Map<String, String>> rows(String text) throws IOException {
        return Csv.rows(Jobs.file(directory, text));
    }

    static Stream<Arguments> evidentSeparators() {
        return Stream.of(
                arguments("Datum;Betrag, EUR\n01.02.2026;12,50\n", "[{Datum=01.02.2026, Betrag, EUR=12,50}]"),
                arguments("Preis, EUR|Masse, kg\n1,5|2,5\n", "[{Preis, EUR=1,5, Masse, kg=2,5}]"),
                arguments("Konto, Mai\nTag;Betrag\n1;2,5\n3;4,5\n", "[{Tag=1, Betrag=2,5}, {Tag=3, Betrag=4,5}]"),
                arguments("id\tlast, first\n1\tLee, Ann\n", "[{id=1, last, first=Lee, Ann}]"),
                arguments("Datum;Betrag, EUR\n", "[]"),
                arguments("a,\tb\n1,\t2\n", "[{a=1, b=2}]"),
                arguments("a;\"b,c,d\"\n1;\"x,y,z\"\n", "[{a=1, b,c,d=x,y,z}]"),
                arguments("a,\"b;c;d\"\n1,\"x;y;z\"\n", "[{a=1, b;c;d=x;y;z}]"),
                arguments("id,text\n1,\"a|b\nc|d\ne|f\"\n", "[{id=1, text=a|b\nc|d\ne|f}]"),
                arguments("id,tags\n1,2;3\n4,5;6\n", "[{id=1, tags=2;3}, {id=4, tags=5;6}]"));
    }

    @ParameterizedTest
    @MethodSource("evidentSeparators")
    void theCellsShowWhichOfTwoSeparatorsIsText(String text, String expected) throws IOException {
        assertThat(Jobs.read(rows(text))).hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a;b,c\nx;y,z\n", "a,b;c\n1,2;3\n", "id;last, first, title\n1;Lee, Ann, Dr\n"})
    void twoSeparatorsThatFitEquallyWellAreRefused(String text) throws IOException {
        assertThatThrownBy(() -> Jobs.read(rows(text))).hasMessageContainingAll("in.txt", "','", "';'", "separator(");
        assertThat(Jobs.read(rows(text).separator(';')).get(0)).hasSize(2);
    }

    @Test
    void givenColumnsSettleTheSeparator() throws IOException {
        assertThat(Jobs.read(rows("a,b;c,d\n").columns("x", "y"))).hasToString("[{x=a,b, y=c,d}]");
        assertThat(Jobs.read(rows("tea;2,50\n").columns("x", "y"))).hasToString("[{x=tea, y=2,50}]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"city,code", "\uFEFFcity,code", "\uFEFF\"city\",\"code\"", "city, code,", "\uFEFFCity,Code"})
    void aRepeatedHeaderIsLeftOut(String again) throws IOException {
        String text = "city,code\nOslo,NO\n" + again + "\nRome,IT\n";
        assertThat(Jobs.read(Csv.source(Jobs.file(directory, text), City.class)))
                .containsExactly(new City("Oslo", "NO"), new City("Rome", "IT"));
        assertThat(Jobs.read(rows(text).rename("city", "town"))).hasSize(2);
        assertThat(Jobs.read(rows(text).columns("a", "b").skipRows(1))).hasSize(2);
        assertThat(Jobs.read(rows(text).keepRepeatedHeaders())).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"word\na\nword\nb\n", "x,y\na,a\nX,Y\nb,b\n"})
    void aRowThatMayBeAHeaderOrDataIsABadRecord(String text) throws IOException {
        assertThat(Jobs.attempt(rows(text)).messages())
                .singleElement()
                .asString()
                .contains("line 3", "keepRepeatedHeaders()");
    }

    @Test
    void aHeaderInAnotherOrderFailsTheJob() {
        assertThatThrownBy(() -> Jobs.attempt(rows("city,code\nOslo,NO\ncode,city\nIT,Rome\n")))
                .hasMessageContainingAll("line 3", "another order");
    }

    @Test
    void rowsThatOnlyResembleTheHeaderAreData() throws IOException {
        assertThat(Jobs.read(rows("city,code\ncity,NO\ncode,code\n"))).hasSize(2);
        assertThat(Jobs.read(rows("2025,2026\n2025,2026\n"))).hasSize(1);
    }

    @Test
    void anExactSinkKeepsItemsThatAreLikeTheHeader() {
        List<City> cities = List.of(new City("city", "code"), new City("code", "city"), new City("CITY", "code"));
        Jobs.write(cities, Csv.<City>exactSink(directory.resolve("out.csv")).singleFile());
        assertThat(Jobs.read(Csv.source(directory, City.class))).isEqualTo(cities);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id\ttext\n1\t\"Stop\n2\tGo\n3\tsize 12\"\n",
                "id|text\r1|\"Stop\r2|Go\r3|size 12\"\r",
                "text\tid\n\"Stop\t1\n\nGo\t2\nsize 12\"\t3\n",
                "id\ttext\n1\t\"Stop, now\n2\tGo, on\n3\tsize, 12\"\n",
                "id\ttext\n1\t\"Stop, now\n2\tGo, on\n3\tsize, 12\n"
            })
    void aStrayQuoteSwallowsNoRowsSilently(String text) throws IOException {
        Jobs.Outcome<Map<String, String>> outcome = Jobs.attempt(rows(text));
        assertThat(outcome.items()).isEmpty();
        assertThat(outcome.messages()).singleElement().asString().contains("line 2", "quote('\\0')");
        assertThat(Jobs.read(rows(text).quote('\0'))).map(row -> row.get("id")).containsExactly("1", "2", "3");
    }

    @Test
    void aTabFileMayQuoteLineBreaks() throws IOException {
        assertThat(Jobs.read(rows("id\ttext\n1\t\"a\nb\"\n"))).hasToString("[{id=1, text=a\nb}]");
        assertThat(Jobs.read(rows("id\ttext\n1\t\"a\nb\tc\"\n").quote('"'))).hasToString("[{id=1, text=a\nb\tc}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"total,,4\n", "Total,,4\n\n,,\n", "TOTAL,1,4\n", "total,,4\ntotals,,2\nzebra,,\n"})
    void theWordTotalInTheMiddleIsData(String middle) throws IOException {
        String text = "word,group,n\nbrought,,6\n" + middle + "school,\"e\nu\",9\n";
        assertThat(Jobs.read(rows(text))).isEqualTo(Jobs.read(rows(text).totalRows(TotalRows.KEEP)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Total,,6",
                "Total,1,6\n\n,,\n",
                "Total,,6\n\nSource: the shop\n",
                "Total,,6\nPrinted in May,,\n",
                "Total,1,6\nword,group,n\nb,,1\n",
                "Subtotal,,6\nb,,1\n"
            })
    void totalsThatEndATableAreStillRefused(String end) throws IOException {
        assertThat(Jobs.attempt(rows("word,group,n\na,,6\n" + end)).messages().get(0))
                .contains("line 3", "TotalRows.SKIP");
    }

    @Test
    void lookingPastTheWordTotalKeepsTheNextRowsFault() throws IOException {
        Jobs.Outcome<Map<String, String>> outcome = Jobs.attempt(rows("a,b,c\ntotal,,4\n\n\"x,1,2\n"));
        assertThat(outcome.items()).hasSize(1);
        assertThat(outcome.failures()).map(Failure::location).containsExactly("in.txt line 4");
    }

    @Test
    void aLocalTimeThatTheZoneRepeatsOrSkipsIsABadRecord() throws IOException {
        record Reading(Instant at) {}
        Path file = Jobs.file(
                directory, "at\n2025-10-26 02:30\n2025-03-30 02:30\n2025-10-26 02:30+01:00\n2025-10-26 03:00\n");
        Jobs.Outcome<Reading> outcome =
                Jobs.attempt(Csv.source(file, Reading.class).zone(ZoneId.of("Europe/Berlin")));
        assertThat(outcome.items())
                .map(reading -> reading.at.toString())
                .containsExactly("2025-10-26T01:30:00Z", "2025-10-26T02:00:00Z");
        assertThat(outcome.messages().get(0)).contains("line 2", "Europe/Berlin show it twice");
        assertThat(outcome.messages().get(1)).contains("line 3", "skip that time");

        Jobs.file(directory, "at\n2018-11-04\n");
        assertThat(Jobs.read(Csv.source(file, Reading.class).zone(ZoneId.of("America/Sao_Paulo"))))
                .containsExactly(new Reading(Instant.parse("2018-11-04T03:00:00Z")));
    }
}
