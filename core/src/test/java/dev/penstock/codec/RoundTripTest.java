package dev.penstock.codec;

import static dev.penstock.codec.Encoded.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.codec.Samples.Colour;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RoundTripTest {
    static class Base {
        private final String name;

        Base(String name) {
            this.name = name;
        }

        String baseName() {
            return name;
        }
    }

    static final class Derived extends Base {
        final String name;
        final long count;
        final float share;
        transient int cache = 7;

        Derived(String name, long count) {
            super("base " + name);
            this.name = name;
            this.count = count;
            this.share = count / 2f;
        }
    }

    record ByLength() implements Comparator<String> {
        @Override
        public int compare(String a, String b) {
            return Integer.compare(a.length(), b.length());
        }
    }

    @Test
    void everySampleComesBackAsItWas() {
        for (Object sample : Samples.exact()) {
            Samples.assertSameContent(copy(sample), sample);
        }
    }

    @Test
    void primitivesComeBackFromAnyOffset() {
        Schema schema = Encoded.DEFAULTS.newSchema();
        Encoder out = schema.newEncoder();
        out.writeString("dropped");
        out.reset();
        out.writeByte(9);
        for (int shift = 0; shift < 64; shift++) {
            out.writeVarLong(1L << shift);
            out.writeVarLong(-1L << shift);
        }
        out.writeBoolean(true);
        out.writeInt(-2);
        out.writeLong(-3);
        out.writeDouble(0.25);
        out.writeBytes(new byte[] {4});
        out.writeObject(Colour.RED);

        Decoder in = schema.newDecoder(out.toBuffer().array(), 1, out.size() - 1);
        for (int shift = 0; shift < 64; shift++) {
            assertThat(in.readVarLong()).isEqualTo(1L << shift);
            assertThat(in.readVarLong()).isEqualTo(-1L << shift);
        }
        assertThat(List.of(
                        in.readBoolean(),
                        in.readInt(),
                        in.readLong(),
                        in.readDouble(),
                        in.readBytes()[0],
                        in.read(Colour.class)))
                .isEqualTo(List.of(true, -2, -3L, 0.25, (byte) 4, Colour.RED));
        assertThat(in.hasMore()).isFalse();
    }

    @Test
    void anyStringSurvives() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 3_000; i++) {
            int[] chars = random.ints(random.nextInt(200), 0, 1 << random.nextInt(7, 17))
                    .toArray();
            String text = new String(chars, 0, chars.length);
            assertThat(copy(text)).isEqualTo(text);
        }
    }

    @Test
    void classesAreWrittenAndReadTheSameWayOnceHot() {
        List<Object> values = List.of(Samples.EVERYTHING, new Derived("a", 3), new ByLength());
        Encoded cold = Encoded.of(values);
        for (int i = 0; i < Fields.REFLECTIVE_CALLS; i++) {
            assertThat(Encoded.of(values).data()).isEqualTo(cold.data());
            List<?> read = (List<?>) cold.read(Encoded.DEFAULTS);
            assertThat(read.get(0)).isEqualTo(Samples.EVERYTHING);
            Derived derived = (Derived) read.get(1);
            assertThat(List.of(derived.name, derived.baseName(), derived.count, derived.share, derived.cache))
                    .isEqualTo(List.of("a", "base a", 3L, 1.5f, 0));
            assertThat(read.get(2)).isEqualTo(new ByLength());
        }
    }

    @Test
    void immutableCollectionsAndViewsKeepTheirContent() {
        TreeMap<String, Integer> sorted = new TreeMap<>(Map.of("a", 1, "b", 2));
        List<Object> values = List.of(
                List.of(),
                List.of(1),
                List.of(1, 2, 3).subList(0, 2),
                Stream.of("a", null).toList(),
                Set.of(1),
                Set.of(1, 2, 3),
                Map.of(1, 2),
                Map.of(1, 2, 3, 4),
                Collections.emptyList(),
                Collections.emptySortedSet(),
                Collections.emptySortedMap(),
                Collections.singleton(1),
                Collections.nCopies(2, "a"),
                Map.entry(1, 2),
                sorted.headMap("b"),
                sorted.descendingMap(),
                sorted.keySet(),
                sorted.firstEntry(),
                new LinkedHashMap<>(sorted).entrySet().iterator().next());
        assertThat(copy(values)).isEqualTo(values);
        assertThatThrownBy(() -> copy(List.of(1)).add(2)).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void sortedCollectionsKeepTheirComparator() {
        PriorityQueue<String> queue = new PriorityQueue<>(new ByLength().reversed());
        queue.add("zz");
        PriorityQueue<String> read = copy(queue);
        read.addAll(List.of("z", "aaa"));
        assertThat(List.of(read.poll(), read.poll(), read.poll())).containsExactly("aaa", "zz", "z");

        TreeMap<String, Integer> map = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        map.put("a", 1);
        assertThat(copy(map).get("A")).isEqualTo(1);
    }

    @Test
    void linkedMapKeepsItsKindOfOrder() {
        for (boolean accessOrder : List.of(true, false)) {
            Map<String, Integer> map = new LinkedHashMap<>(4, 1, accessOrder);
            map.put("a", 1);
            map.put("b", 2);
            Map<String, Integer> read = copy(map);
            assertThat(read.get("a")).isEqualTo(map.get("a"));
            assertThat(read.keySet()).containsExactlyElementsOf(map.keySet());
        }
    }

    @Test
    void emptyEnumCollectionsKeepTheirEnum() {
        assertThat(EnumSet.complementOf(copy(EnumSet.noneOf(Colour.class)))).containsExactly(Colour.values());
        Map<Colour, Integer> map = copy(new EnumMap<Colour, Integer>(Colour.class));
        map.put(Colour.GREEN, 1);
        assertThat(map).isInstanceOf(EnumMap.class).containsEntry(Colour.GREEN, 1);
    }
}
