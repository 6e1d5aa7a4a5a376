package dev.penstock.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.codec.key.Keys;
import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Values of every type that has an encoding, each written the same way in every JVM. */
@SuppressWarnings({"JdkObsolete", "JavaUtilDate", "UnnecessaryStringBuilder"}) // Users choose the classes.
final class Samples {
    enum Colour {
        RED,
        GREEN {
            @Override
            public String toString() {
                return "green";
            }
        }
    }

    record Everything(
            boolean z, byte b, short s, char c, int i, long l, float f, double d, String text, List<Colour> list) {}

    static final Everything EVERYTHING = new Everything(
            true,
            (byte) -1,
            (short) -300,
            '\uffff',
            Integer.MIN_VALUE,
            Long.MAX_VALUE,
            0.1f,
            -0.0,
            null,
            List.of(Colour.RED));

    private Samples() {}

    /** These come back as the same class. */
    static List<Object> exact() {
        List<String> words = List.of("b", "a");
        Map<String, Long> counts = new TreeMap<>(Map.of("a", 1L, "b", 2L));
        Stack<String> stack = new Stack<>();
        stack.addAll(words);
        Set<String> concurrentSet = ConcurrentHashMap.newKeySet();
        concurrentSet.add("a");
        LongAdder longAdder = new LongAdder();
        longAdder.add(5);
        DoubleAdder doubleAdder = new DoubleAdder();
        doubleAdder.add(0.5);
        LocalDateTime noon = LocalDateTime.of(2024, 10, 27, 2, 30, 1, 5);
        return List.of(
                true,
                false,
                -1,
                Long.MIN_VALUE,
                1.5,
                "",
                "café",
                "\ud800€",
                (byte) -2,
                (short) 300,
                'é',
                2.5f,
                EVERYTHING,
                Colour.GREEN,
                DayOfWeek.MONDAY,
                new boolean[] {true, false},
                new byte[] {1, -1},
                new short[] {-2},
                new char[] {'x'},
                new int[] {1, -1},
                new long[] {Long.MIN_VALUE},
                new float[] {1.5f},
                new double[] {Double.NaN},
                new String[] {"a", null},
                new int[][] {{1}, {}},
                new Colour[][] {{Colour.RED}},
                new ArrayList<>(words),
                new LinkedList<>(words),
                new Vector<>(words),
                stack,
                new CopyOnWriteArrayList<>(words),
                Arrays.asList("a", null),
                Collections.unmodifiableList(new ArrayList<>(words)),
                Collections.synchronizedList(new ArrayList<>(words)),
                new HashSet<>(words),
                new LinkedHashSet<>(words),
                concurrentSet,
                new CopyOnWriteArraySet<>(words),
                Collections.unmodifiableSet(new LinkedHashSet<>(words)),
                Collections.synchronizedSet(new LinkedHashSet<>(words)),
                new ArrayDeque<>(words),
                new ConcurrentLinkedQueue<>(words),
                new ConcurrentLinkedDeque<>(words),
                new TreeSet<>(words),
                new ConcurrentSkipListSet<>(words),
                Collections.unmodifiableNavigableSet(new TreeSet<>(words)),
                new PriorityQueue<>(words),
                EnumSet.of(Colour.GREEN),
                new HashMap<>(counts),
                new LinkedHashMap<>(counts),
                new ConcurrentHashMap<>(counts),
                new Hashtable<>(Map.of("a", 1)),
                Collections.unmodifiableMap(counts),
                Collections.synchronizedMap(counts),
                counts,
                new ConcurrentSkipListMap<>(counts),
                Collections.unmodifiableNavigableMap(new TreeMap<>(counts)),
                new EnumMap<>(Map.of(Colour.GREEN, 1)),
                Optional.of("a"),
                Optional.empty(),
                new AtomicReference<>("a"),
                new AbstractMap.SimpleEntry<>("a", null),
                new AbstractMap.SimpleImmutableEntry<>("a", 1),
                Comparator.naturalOrder(),
                Comparator.reverseOrder(),
                String.CASE_INSENSITIVE_ORDER,
                String.CASE_INSENSITIVE_ORDER.reversed(),
                BigInteger.TWO.pow(70).negate(),
                new BigDecimal("12.50"),
                new UUID(1, -2),
                BitSet.valueOf(new long[] {5, 1}),
                new StringBuilder("a"),
                new StringBuffer("b"),
                new AtomicBoolean(true),
                new AtomicInteger(3),
                new AtomicLong(4),
                longAdder,
                doubleAdder,
                OptionalInt.of(1),
                OptionalInt.empty(),
                OptionalLong.of(2),
                OptionalDouble.of(3),
                IntStream.of(1, 2).summaryStatistics(),
                LongStream.empty().summaryStatistics(),
                DoubleStream.of(0.5, 2).summaryStatistics(),
                DoubleStream.of(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY)
                        .summaryStatistics(),
                ByteBuffer.wrap(new byte[] {1, 2, 3}).position(1),
                address(),
                new InetSocketAddress(address(), 80),
                InetSocketAddress.createUnresolved("example.org", 80),
                URI.create("urn:a"),
                new File("name"),
                Path.of("name"),
                StandardCharsets.UTF_8,
                Locale.CANADA_FRENCH,
                Currency.getInstance("EUR"),
                int[].class,
                Instant.ofEpochSecond(-3, 4),
                Duration.ofMillis(-1500),
                Period.of(1, -2, 3),
                noon.toLocalDate(),
                noon.toLocalTime(),
                noon,
                noon.toLocalTime().atOffset(ZoneOffset.ofHours(2)),
                noon.atOffset(ZoneOffset.ofHours(-2)),
                noon.atZone(ZoneId.of("Europe/Paris")).withLaterOffsetAtOverlap(),
                ZoneId.of("Asia/Tokyo"),
                ZoneOffset.UTC,
                Year.of(2024),
                YearMonth.of(2024, 2),
                MonthDay.of(2, 29),
                new Date(-5),
                new java.sql.Date(6),
                new Time(7),
                Timestamp.from(Instant.ofEpochSecond(-8, 9)),
                Keys.wrap("a"));
    }

    private static InetAddress address() {
        try {
            return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        } catch (UnknownHostException e) {
            throw new AssertionError(e);
        }
    }

    /** Some of the JDK's types have no {@code equals}, but all of those show their content. */
    static void assertSameContent(Object actual, Object expected) {
        assertThat(actual).hasSameClassAs(expected);
        if (!Objects.deepEquals(actual, expected)) {
            assertThat(actual).hasToString(expected.toString());
            assertThat(expected instanceof Date || expected instanceof Record).isFalse();
        }
    }
}
