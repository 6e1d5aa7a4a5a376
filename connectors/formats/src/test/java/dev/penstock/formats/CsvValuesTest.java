package dev.penstock.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.formats.text.BadCell;
import dev.penstock.formats.text.CellParser;
import dev.penstock.formats.text.NumberText;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvValuesTest {
    enum Status {
        IN_STOCK,
        SOLD
    }

    record Price(BigDecimal value) {}

    record Count(long value) {}

    record Day(LocalDate value) {}

    record Moment(Instant value) {}

    record Mixed(Status status, boolean paid, Integer count, Optional<Duration> delay, String note) {}

    @TempDir
    Path directory;

    private <T> CsvSource<T> column(Class<T> type, String... cells) throws IOException {
        return Csv.source(
                Jobs.file(
                        directory,
                        "id;value\n"
                                + Stream.of(cells)
                                        .map(cell -> "1;" + cell + "\n")
                                        .collect(Collectors.joining())),
                type);
    }

    private static String onlyMessage(CsvSource<?> source) {
        List<String> messages = Jobs.attempt(source).messages();
        assertThat(messages).hasSize(1);
        return messages.get(0);
    }

    @Test
    void numbersAreReadHoweverTheyAreSpelled() throws IOException {
        String[] cells = {
            "-1234.5",
            "-1234,5",
            "-1,234.5",
            "-1.234,5",
            "-1\u00a0234,5",
            "-1'234.5",
            "(1,234.5)",
            "1234.5-",
            "\u22121234.5",
            "-1.2345E+03",
            "-$1,234.5",
            "-1.234,5 €",
            "-１２３４．５"
        };
        assertThat(Jobs.read(column(Price.class, cells)))
                .hasSize(cells.length)
                .containsOnly(new Price(new BigDecimal("-1234.5")));
    }

    @Test
    void anAmbiguousNumberIsSettledByTheFileOrAnOption() throws IOException {
        assertThat(onlyMessage(column(Price.class, "1,234")))
                .contains("line 2", "\"1,234\" in column value", "decimalMark(");
        assertThat(onlyMessage(column(Price.class, "1.234"))).contains("ambiguous");
        assertThat(onlyMessage(column(Price.class, "1.234", "1,5", "1.5"))).contains("ambiguous");
        assertThat(Jobs.read(column(Price.class, "1,234", "2,5")).get(0).value).isEqualTo("1.234");
        assertThat(Jobs.read(column(Price.class, "1,234", "2.5")).get(0).value).isEqualTo("1234");
        assertThat(Jobs.read(column(Price.class, "1.234").decimalMark(',')).get(0).value)
                .isEqualTo("1234");
        assertThat(onlyMessage(column(Price.class, "1.5").decimalMark(','))).contains("with the decimal mark ','");
    }

    @Test
    void betweenCommasAPointIsTheDecimalMark() throws IOException {
        Path file = Jobs.file(directory, "id,value\n1,1.234\n");
        assertThat(Jobs.read(Csv.source(file, Price.class)).get(0).value).isEqualTo("1.234");
    }

    @Test
    void wholeNumbersAreNeverRounded() throws IOException {
        assertThat(Jobs.read(column(Count.class, "12.0", "1.2E+01", "+12", "-9223372036854775808")))
                .map(Count::value)
                .containsExactly(12L, 12L, 12L, Long.MIN_VALUE);
        assertThat(onlyMessage(column(Count.class, "12.5"))).contains("not a whole number");
        assertThat(onlyMessage(column(Count.class, "9223372036854775808"))).contains("is not between");
        assertThat(onlyMessage(column(Count.class, "1.23457E+15"))).contains("lost its last digits");
        assertThat(onlyMessage(column(Count.class, ""))).contains("is empty", "Long");
    }

    @ParameterizedTest
    @ValueSource(strings = {"12,5x", "1,2,3", "12%", "-", ".", "0x10", "1d", "1e99999", "10²", "--1", "1 2"})
    void otherTextIsNoNumber(String cell) throws IOException {
        assertThat(onlyMessage(column(Price.class, cell))).contains("\"" + cell + "\" in column value is not a number");
    }

    @Test
    void theQuickWayToADoubleAgreesWithTheJdk() throws BadCell {
        CellParser parser = new NumberText('.', Set::of, true).parserOf(Double.class);
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            String text = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(20))
                    .toPlainString();
            assertThat(parser.parse(text)).as(text).isEqualTo(Double.valueOf(text));
        }
    }

    @Test
    void datesAreReadHoweverTheyAreSpelled() throws IOException {
        String[] cells = {
            "2026-01-31",
            "2026/1/31",
            "20260131",
            "31/01/2026",
            "1/31/2026",
            "31.01.2026",
            "31 Jan 2026",
            "31-JAN-2026",
            "January 31st, 2026",
            "Sat, 31 Jan 2026",
            "2026-01-31 00:00:00"
        };
        assertThat(Jobs.read(column(Day.class, cells)))
                .hasSize(cells.length)
                .containsOnly(new Day(LocalDate.of(2026, 1, 31)));
    }

    @Test
    void anAmbiguousDateIsSettledByTheFileOrAnOption() throws IOException {
        assertThat(onlyMessage(column(Day.class, "03/04/2026")))
                .contains("\"03/04/2026\" in column value", "dateOrder(");
        assertThat(Jobs.read(column(Day.class, "03/04/2026", "13/04/2026")).get(0).value)
                .isEqualTo("2026-04-03");
        assertThat(Jobs.read(column(Day.class, "03/04/2026", "04/13/2026")).get(0).value)
                .isEqualTo("2026-03-04");
        assertThat(Jobs.read(column(Day.class, "03.04.2026")).get(0).value).isEqualTo("2026-04-03");
        assertThat(onlyMessage(column(Day.class, "3/14/26"))).contains("twoDigitYearsFrom");
        assertThat(Jobs.read(column(Day.class, "3/4/26")
                                .dateOrder(DateOrder.MONTH_FIRST)
                                .twoDigitYearsFrom(1970))
                        .get(0)
                        .value)
                .isEqualTo("2026-03-04");
        assertThat(onlyMessage(column(Day.class, "2026-02-30"))).contains("does not exist");
        assertThat(onlyMessage(column(Day.class, "46053"))).contains("day number");
    }

    @Test
    void anInstantNeedsAnOffsetOrAZone() throws IOException {
        Moment moment = new Moment(Instant.parse("2026-01-31T14:05:00Z"));
        String[] cells = {
            "2026-01-31T14:05:00Z",
            "2026-01-31 19:35+05:30",
            "2026-01-31T15:05:00.000+0100",
            "1/31/2026 2:05 PM UTC",
            "1769868300",
            "1769868300000",
            "1769868300.0"
        };
        assertThat(Jobs.read(column(Moment.class, cells))).hasSize(cells.length).containsOnly(moment);
        CsvSource<Moment> local = column(Moment.class, "2026-01-31 15:05:00");
        assertThat(onlyMessage(local)).contains("zone(");
        assertThat(Jobs.read(local.zone(ZoneId.of("Europe/Oslo")))).containsExactly(moment);
    }

    @Test
    void otherTypesAndEmptyCells() throws IOException {
        Path file = Jobs.file(directory, "status,paid,count,delay,note\nIn stock,YES,n/a,PT1S,\"\"\nSOLD,0,3,,\n");
        assertThat(onlyMessage(Csv.source(file, Mixed.class))).contains("nullValues");
        assertThat(Jobs.read(Csv.source(file, Mixed.class).nullValues("n/a")))
                .containsExactly(
                        new Mixed(Status.IN_STOCK, true, null, Optional.of(Duration.ofSeconds(1)), ""),
                        new Mixed(Status.SOLD, false, 3, Optional.empty(), null));
    }

    @Test
    void aFieldCanHaveItsOwnParser() throws IOException {
        CsvSource<Count> source = column(Count.class, "ff");
        assertThat(Jobs.read(source.parser("value", text -> Long.parseLong(text, 16))))
                .containsExactly(new Count(255));
        assertThatThrownBy(() -> source.parser("valeu", text -> 1L)).hasMessageContaining("has no field valeu");
    }
}
