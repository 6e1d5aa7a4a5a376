package dev.penstock.codec.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.codec.Fields;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"JdkObsolete", "DistinctVarargsChecker", "UnnecessaryStringBuilder"}) // Odd keys on purpose.
class KeysTest {
    record Pair(long id, String name) {}

    record Reordered(String name, int id) {}

    record Box(Object content) {}

    record Primitives(byte b, short s, char c, int i, long l, float f, double d, boolean z, String text, Object any) {}

    @Test
    void hashesNeverChange() {
        List<Object> keys = List.of(
                0L,
                1.5,
                true,
                'x',
                "",
                "a",
                "penstock é€",
                DayOfWeek.MONDAY,
                new byte[] {1, 2, 3, 4, 5, 6, 7, 8, -9},
                new int[] {1, 2},
                List.of("a", 1L),
                Set.of(1, 2, 3),
                Map.of("k", 1),
                Map.entry("k", 1),
                Optional.empty(),
                new Pair(7, "seven"),
                new Box(null),
                new BigDecimal("12.50"),
                new UUID(1, 2),
                Instant.ofEpochSecond(3, 4),
                LocalDate.of(2024, 2, 29),
                ZonedDateTime.parse("2024-02-29T10:15+01:00[Europe/Paris]"),
                Path.of("name"),
                URI.create("http://example.org/a?b"));

        assertThat(keys.stream()
                        .map(key -> HexFormat.of().toHexDigits(Keys.hash(key)))
                        .collect(Collectors.joining(" ")))
                .isEqualToIgnoringWhitespace("""
                        e220a8397b1dcdaf d6dab18e1392608a 910a2dec89025cc1 02f590758a6d2936
                        7edebe5ac9897832 e174ce5d38d73920 e3a0c135f57347d0 b26e13038d17a9ed
                        c7e452dc8b2c4e78 16c71e40e5d92293 b6bb976bc405be30 6cb35301c0f8e12c
                        7a1b06283308cee7 abb42fcd48882a9c 2cb0f69f4abea221 4966c8089b1d96a5
                        8125c4c3c8c05492 0d63c947b48fe7e3 509420851ac2b0c2 c719cbff7fc2df58
                        db8c04ca25f6e90d e3fe1b2b931cfe31 72595faf29aa9981 8a6653eda2221224
                        """);
    }

    @Test
    void wholeNumbersHashAsTheirMix() {
        assertThat(Stream.of((byte) -5, (short) -5, -5, -5L).map(Keys::hash)).containsOnly(Keys.mix(-5));
        assertThat(Keys.mix(0)).isEqualTo(new SplittableRandom(0).nextLong());
        assertThat(Keys.equal(1, 1L)).isFalse();
    }

    @Test
    void classNameFieldOrderAndWideningLeaveTheHashAlone() {
        assertThat(Keys.hash(new Reordered("a", 1))).isEqualTo(Keys.hash(new Pair(1, "a")));
        assertThat(Keys.equal(new Reordered("a", 1), new Pair(1, "a"))).isFalse();
    }

    @Test
    void contentDecidesAtEveryDepth() {
        assertSameKey(new Box(new int[] {1, 2}), new Box(new int[] {1, 2}));
        assertSameKey(List.of(new byte[] {1}, "a"), new LinkedList<>(List.of(new byte[] {1}, "a")));
        assertSameKey(Set.of(new long[] {1}, "b"), new LinkedHashSet<>(List.of("b", new long[] {1})));
        assertSameKey(Map.of("a", new char[] {'c'}), new TreeMap<>(Map.of("a", new char[] {'c'})));
        assertSameKey(Map.entry(1, Optional.of(new int[0])), new AbstractMap.SimpleEntry<>(1, Optional.of(new int[0])));
        assertSameKey(new String[] {"a", null}, new Object[] {"a", null});
        assertSameKey(URI.create("http://EXAMPLE.org:080/%2f"), URI.create("http://example.org:80/%2F"));
        assertSameKey(new Box(Double.NaN), new Box(Double.longBitsToDouble(0x7ff8000000000001L)));
    }

    @Test
    void differentContentDiffers() {
        List<Object> keys = List.of(
                "",
                "\0",
                "\0\0",
                List.of(),
                Set.of(),
                List.of(1, 2),
                List.of(2, 1),
                List.of(List.of(1), 2),
                Set.of(1, 2),
                Map.of(1, 2),
                Map.of(2, 1),
                new Box(null),
                new Box(""),
                new byte[1],
                new byte[2],
                Optional.of(1),
                1,
                new BigDecimal("1.0"),
                new BigDecimal("1.00"),
                Set.of(new int[] {1}, new int[] {1}, new int[] {2}),
                Set.of(new int[] {1}, new int[] {2}, new int[] {2}));
        for (int i = 0; i < keys.size(); i++) {
            for (int j = 0; j < keys.size(); j++) {
                assertThat(Keys.equal(keys.get(i), keys.get(j)))
                        .as("%d and %d", i, j)
                        .isEqualTo(i == j);
            }
        }
        assertThat(keys.stream().map(Keys::hash)).doesNotHaveDuplicates();
    }

    @Test
    void answersStayTheSameOnceAClassIsHot() {
        List<Long> cold = LongStream.range(0, 512)
                .mapToObj(seed -> Keys.hash(primitives(seed)))
                .toList();
        assertThat(cold).doesNotHaveDuplicates();
        for (int i = 0; i < 2 * Fields.REFLECTIVE_CALLS; i++) {
            int seed = i % 512;
            assertThat(Keys.hash(primitives(seed))).isEqualTo(cold.get(seed));
            assertSameKey(primitives(seed), primitives(seed));
            assertThat(Keys.equal(primitives(seed), primitives(seed ^ (1 << (i % 10)))))
                    .isFalse();
        }
    }

    /** Each of the ten low bits decides one field. */
    private static Primitives primitives(long bits) {
        return new Primitives(
                (byte) -(bits & 1),
                (short) -(bits & 2),
                (char) -(bits & 4),
                (int) -(bits & 8),
                -(bits & 16),
                (bits & 32) == 0 ? Float.NaN : 0.1f,
                (bits & 64) == 0 ? 0.0 : -0.0,
                (bits & 128) == 0,
                (bits & 256) == 0 ? null : "text",
                (bits & 512) == 0 ? null : new int[] {1});
    }

    @Test
    void keysWithOneHashCodeSpreadOverHighAndLowBits() {
        int[] high = new int[256];
        int[] low = new int[256];
        Set<Keys.Wrapped<String>> distinct = new HashSet<>();
        for (int i = 0; i < 1 << 16; i++) {
            String key = Integer.toBinaryString(i | 1 << 16).replace("0", "Aa").replace("1", "BB");
            high[(int) (Keys.hash(key) >>> 56)]++;
            low[(int) (Keys.hash(key) & 255)]++;
            distinct.add(Keys.wrap(key));
        }
        assertThat(IntStream.concat(Arrays.stream(high), Arrays.stream(low))).allMatch(n -> n > 170 && n < 342);
        assertThat(distinct.stream().map(Keys.Wrapped::hash).distinct()).hasSize(1 << 16);
    }

    @Test
    void partsWithoutValueEqualityAreRefusedByName() {
        class Plain {}
        assertThatThrownBy(() -> Keys.hash(new Box(new Plain())))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("Plain", "does not override equals", "record");
        assertThatThrownBy(() -> Keys.hash(new StringBuilder())).hasMessageContaining("java.lang.StringBuilder");
        assertThatThrownBy(() -> Keys.hash(new ArrayDeque<>())).hasMessageContaining("java.util.ArrayDeque");
    }

    @Test
    void keyThatContainsItselfIsRefused() {
        Object[] key = new Object[1];
        key[0] = key;
        assertThatThrownBy(() -> Keys.hash(key)).hasMessageContaining("contains itself");
    }

    static void assertSameKey(Object a, Object b) {
        assertThat(Keys.equal(a, b) && Keys.equal(b, a)).isTrue();
        assertThat(Keys.hash(a)).isEqualTo(Keys.hash(b));
        assertThat(Keys.wrap(a)).isEqualTo(Keys.wrap(b)).hasSameHashCodeAs(Keys.wrap(b));
    }
}
