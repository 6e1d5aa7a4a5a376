package dev.penstock.dag;

import static dev.penstock.dag.Traversers.traverseArray;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TraverserTest {
    private static <T> List<T> drain(Traverser<T> traverser) throws Exception {
        List<T> items = new ArrayList<>();
        for (T item = traverser.next(); item != null; item = traverser.next()) {
            items.add(item);
        }
        assertThat(traverser.next()).as("after the end").isNull();
        return items;
    }

    @Test
    void nullElementsAndResultsAreSkipped() throws Exception {
        assertThat(drain(traverseArray(1, null, 2, 3).map(n -> n == 2 ? null : -n)))
                .containsExactly(-1, -3);
    }

    @Test
    void flatMapPassesOverEmptyAndNullParts() throws Exception {
        Traverser<Integer> flat = traverseArray(0, 1, 2, 3)
                .flatMap(n -> n == 1 ? null : Traversers.traverseIterable(Collections.nCopies(n, n)));
        assertThat(drain(flat)).containsExactly(2, 2, 3, 3, 3);
    }

    @Test
    void takeWhileReadsNoFurtherThanTheFirstMiss() throws Exception {
        List<Integer> read = new ArrayList<>();
        assertThat(drain(traverseArray(1, 2, 9, 1).peek(read::add).takeWhile(n -> n < 5)))
                .containsExactly(1, 2);
        assertThat(read).containsExactly(1, 2, 9);
    }

    @Test
    void dropsFiltersAndExtends() throws Exception {
        assertThat(drain(traverseArray(1, 9, 2, 3)
                        .dropWhile(n -> n < 5)
                        .filter(n -> n != 2)
                        .append(7)
                        .prepend(0)))
                .containsExactly(0, 9, 3, 7);
    }

    @Test
    void aStreamIsClosedOnceAtItsEnd() throws Exception {
        AtomicInteger closes = new AtomicInteger();
        Traverser<Integer> traverser = Traversers.traverseStream(Stream.of(1, 2).onClose(closes::incrementAndGet));
        assertThat(traverser.next()).isEqualTo(1);
        assertThat(closes).hasValue(0);
        assertThat(drain(traverser)).containsExactly(2);
        assertThat(closes).hasValue(1);
    }
}
