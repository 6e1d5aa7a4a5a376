package dev.penstock.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HeapSizeTest {
    private record Order(long id, String note, Object extra) {}

    private static final class Parent {
        final List<Order> children = new ArrayList<>();
    }

    private final HeapSize sizes = new HeapSize();

    @Test
    void followsFieldsArraysAndCollections() {
        Map<Long, String> notes = new HashMap<>();
        LongStream.range(0, 1000).forEach(id -> notes.put(id, "x".repeat(100)));

        assertThat(sizes.of(new Order(1, "x".repeat(40), null))).isBetween(100L, 130L);
        assertThat(sizes.of(new Order(1, "", new long[1000]))).isBetween(8000L, 8200L);
        assertThat(sizes.of(notes)).isBetween(180_000L, 240_000L);
    }

    @Test
    void aLargeObjectThatItemsShareCountsOnce() {
        byte[] table = new byte[1 << 20];

        assertThat(sizes.of(new Order(1, "", table))).isGreaterThan(1 << 20);
        assertThat(sizes.of(new Order(2, "", table))).isLessThan(100);
    }

    @Test
    void aCycleIsNotMultiplied() {
        Parent parent = new Parent();
        LongStream.range(0, 1000).forEach(id -> parent.children.add(new Order(id, null, parent)));

        assertThat(sizes.of(parent)).isBetween(30_000L, 50_000L);
    }
}
