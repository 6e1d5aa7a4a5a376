package dev.penstock.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonMappingTest {
    private static final Instant NEW_YEAR = Instant.parse("2026-01-01T00:00:00Z");

    record Keyed(long id, String name) {}

    /** Reads JSON that is written with apostrophes for quotes. */
    static <T> T parse(Class<T> type, String json) throws Exception {
        return JsonLines.format(type).read(json.replace('\'', '"').getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'_id':'x9'",
                "'_id':8",
                "'_id':null",
                "'_id':{'$oid':['x',{}]}",
                "'_id':1,'ID':2",
                "'_id':99999999999999999999"
            })
    void anExactKeyWinsOverLooseOnes(String loose) throws Exception {
        assertThat(parse(Keyed.class, "{" + loose + ",'id':7,'name':'a'}")).isEqualTo(new Keyed(7, "a"));
        assertThat(parse(Keyed.class, "{'id':7," + loose + ",'name':'a'}")).isEqualTo(new Keyed(7, "a"));
    }

    @Test
    void aLooseKeyThatFailsDeepInsideLeavesNoTrace() throws Exception {
        record Outer(List<Keyed> items, int count) {}
        assertThat(parse(Outer.class, "{'Items':[{'id':'x','name':[1]},{}],'items':[{'id':1}],'count':2}"))
                .isEqualTo(new Outer(List.of(new Keyed(1, null)), 2));
    }

    @Test
    void withoutTheExactKeyTheFaultsOfLooseOnesCount() {
        assertThatThrownBy(() -> parse(Keyed.class, "{'_id':'x9'}")).hasMessageContainingAll("at _id", "x9");
        assertThatThrownBy(() -> parse(Keyed.class, "{'_id':1,'ID':2}")).hasMessageContaining("two keys");
        assertThatThrownBy(() -> parse(Keyed.class, "{'id':1,'id':2}")).hasMessageContaining("two keys");
        assertThatThrownBy(() -> parse(Keyed.class, "{'_id':{'a':,'id':2}")).hasMessageContaining("not valid JSON");
    }

    record Numbers(long plain, List<Integer> list, Map<String, Short> map, Optional<BigInteger> optional) {}

    record AnnotatedNumbers(@JsonProperty("n") long number, Byte small, List<Double> reals) {}

    @ParameterizedTest
    @ValueSource(strings = {"1200", "1200.0", "1.2e3", "12E+2", "120000e-2", "'1200'", "'1200.00'", "'1.2E3'"})
    void aNumberMeansTheSameInEverySpellingAndPlace(String number) throws Exception {
        assertThat(parse(Numbers.class, "{'plain':#,'list':[#],'map':{'k':#},'optional':#}".replace("#", number)))
                .isEqualTo(new Numbers(
                        1200, List.of(1200), Map.of("k", (short) 1200), Optional.of(BigInteger.valueOf(1200))));
        assertThat(parse(AnnotatedNumbers.class, "{'n':#,'reals':[#]}".replace("#", number)))
                .isEqualTo(new AnnotatedNumbers(1200, null, List.of(1200.0)));
    }

    @Test
    void aLargeRoundNumberMayBeInScientificNotation() throws Exception {
        assertThat(parse(Long.class, "1e18")).isEqualTo(1_000_000_000_000_000_000L);
        assertThat(parse(Long.class, "1.7672256e+18")).isEqualTo(1_767_225_600_000_000_000L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'n':1.5",
                "'n':'1.5'",
                "'n':1e19",
                "'n':null",
                "'n':''",
                "'n':1,'small':200",
                "'n':1,'small':'200'",
                "'n':1,'reals':[1e400]",
                "'n':1,'reals':['1e400']"
            })
    void anAnnotatedClassNeitherRoundsNorWraps(String keys) {
        assertThatThrownBy(() -> parse(AnnotatedNumbers.class, "{" + keys + "}"))
                .isInstanceOf(IllegalArgumentException.class);
    }

    record Times(Instant at, List<Instant> list, Optional<Instant> optional) {}

    record AnnotatedTimes(
            @JsonProperty("at") Instant time,
            @JsonFormat(shape = JsonFormat.Shape.NUMBER) Instant shaped,
            OffsetDateTime offset) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1767225600000",
                "1767225600000.0",
                "1.7672256E12",
                "17672256e5",
                "'1767225600000'",
                "'1.7672256e+12'",
                "1767225600",
                "1.7672256e9",
                "1767225600.000000000",
                "'2026-01-01T00:00:00Z'"
            })
    void aTimeMeansTheSameInEverySpellingAndPlace(String time) throws Exception {
        assertThat(parse(Times.class, "{'at':#,'list':[#],'optional':#}".replace("#", time)))
                .isEqualTo(new Times(NEW_YEAR, List.of(NEW_YEAR), Optional.of(NEW_YEAR)));
        assertThat(parse(AnnotatedTimes.class, "{'at':#,'shaped':#,'offset':#}".replace("#", time)))
                .isEqualTo(new AnnotatedTimes(NEW_YEAR, NEW_YEAR, NEW_YEAR.atOffset(ZoneOffset.UTC)));
    }

    @Test
    void rarerTypesOfTheJdkAreWrittenAsOtherProgramsExpect() throws Exception {
        record Rare(Month month, Year year, Locale locale, Date date) {}
        String json = "{'month':5,'year':2026,'locale':'de-DE','date':'2026-01-01T00:00:00.000Z'}";
        Rare rare = new Rare(Month.MAY, Year.of(2026), Locale.GERMANY, Date.from(NEW_YEAR));
        assertThat(JsonLines.format(Rare.class).write(rare)).asString().isEqualTo(json.replace('\'', '"'));
        assertThat(parse(Rare.class, json)).isEqualTo(rare);
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    sealed interface Event {}

    record Switched(boolean on, int level) implements Event {}

    @Test
    void aSealedTypeNeedsNoListOfSubtypesAndItsPrimitivesMayBeLeftOut() throws Exception {
        assertThat(parse(Event.class, "{'@type':'Switched'}")).isEqualTo(new Switched(false, 0));
    }

    @Test
    void aFieldsOwnFormatIsFollowed() throws Exception {
        record Stated(
                @JsonFormat(pattern = "MM/dd/yyyy") LocalDate day,

                @JsonFormat(pattern = "yyyyMMddHHmm", timezone = "UTC")
                Instant minute,

                @JsonFormat(without = JsonFormat.Feature.READ_DATE_TIMESTAMPS_AS_NANOSECONDS)
                Instant millis) {}
        assertThat(parse(Stated.class, "{'day':'03/04/2026','minute':'202601010000','millis':1767225600}"))
                .isEqualTo(new Stated(LocalDate.of(2026, 3, 4), NEW_YEAR, Instant.ofEpochMilli(1_767_225_600)));
    }
}
