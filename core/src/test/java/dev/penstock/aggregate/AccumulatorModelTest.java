package dev.penstock.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the accumulators that have a data structure of their own with JDK collections. */
class AccumulatorModelTest {
    @Test
    void distinctItemsAgreeWithAHashSet() throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 200; round++) {
            List<Object> items = new ArrayList<>();
            for (int i = random.nextInt(600); i > 0; i--) {
                int number = random.nextInt(-100, 100);
                // The shifts reach both ends of what a packed set holds, and of a long.
                long large = (1L << random.nextInt(49, 64)) * random.nextInt(-1, 2) + number / 4;
                items.add(List.<Object>of(number, (long) number, large, "s" + number)
                        .get(random.nextInt(4)));
            }
            int cut = random.nextInt(items.size() + 1);
            assertThat(inTwoParts(Aggregates.toSet(), items, cut)).isEqualTo(new HashSet<>(items));
            assertThat(inTwoParts(Aggregates.countingDistinct(), items, cut)).isEqualTo(new HashSet<>(items).size());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, FewTop.MAX_N, FewTop.MAX_N + 1})
    void topAgreesWithSorting(int n) throws Exception {
        SplittableRandom random = new SplittableRandom(n);
        for (int round = 0; round < 50; round++) {
            List<Integer> items =
                    random.ints(random.nextInt(500), 0, 300).boxed().toList();
            assertThat(inTwoParts(Aggregates.<Integer>topN(n, Comparator.naturalOrder()), items, items.size() / 3))
                    .isEqualTo(items.stream()
                            .sorted(Comparator.reverseOrder())
                            .limit(n)
                            .toList());
        }
    }

    /** Each part fills over half of an array of 2^22 slots. Combined in quadratic time, they take over a minute. */
    @Test
    @Tag("long")
    @Timeout(20)
    void largeSetsOfNumbersCombineInLinearTime() throws Exception {
        List<Long> ids =
                LongStream.range(0, 4_700_000).map(id -> 16 * id).boxed().toList();
        assertThat(inTwoParts(Aggregates.<Long>countingDistinct(), ids, 2_100_000))
                .isEqualTo(ids.size());
    }

    private static <T, A, R> R inTwoParts(Aggregate<T, A, R> aggregate, List<T> items, int cut) throws Exception {
        A first = aggregate.create();
        A second = aggregate.create();
        for (int i = 0; i < items.size(); i++) {
            if (i < cut) {
                first = aggregate.accumulate(first, items.get(i));
            } else {
                second = aggregate.accumulate(second, items.get(i));
            }
        }
        return aggregate.finish(aggregate.combine(first, second));
    }
}
