package dev.penstock.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.engine.table.Key;
import dev.penstock.function.Fn;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Stage;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupingTest extends SpillingEngines {
    private static final long SMALL = 200_000;

    @Test
    void spilledAggregatesOfEveryKindOfKeyAreExact() {
        Stage<Long> numbers = numbers(30_000);
        List<Fn<Long, Object>> keys = List.of(n -> n % 10_000, n -> "k" + (n % 10_000), n -> List.of("k", n % 10_000));
        for (Fn<Long, Object> key : keys) {
            List<Map.Entry<Object, Long>> sums =
                    collect(SMALL, numbers.groupingKey(key).aggregate(Aggregates.summingLong(n -> n)));

            assertThat(sums)
                    .hasSize(10_000)
                    .allSatisfy(sum -> assertThat(sum.getKey()).isEqualTo(key.apply((sum.getValue() - 30_000) / 3)));
        }
    }

    @Test
    void listsKeepTheirOrderWhenAKeyGroupIsDividedAgain() {
        List<Long> keys = keysOfOneGroup(500);
        List<String> lines =
                IntStream.range(0, 3000).mapToObj(n -> n + " ".repeat(3000)).toList();
        Function<String, Long> keyOf = line -> keys.get(Integer.parseInt(line.strip()) % keys.size());

        List<Map.Entry<Long, List<String>>> lists = collect(
                SMALL,
                pipeline.readFrom(Sources.items(lines))
                        .groupingKey(keyOf::apply)
                        .aggregate(Aggregates.toList()));

        assertThat(lists.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)))
                .isEqualTo(lines.stream().collect(Collectors.groupingBy(keyOf)));
    }

    @Test
    void spilledDistinctKeepsTheFirstItemOfEachKey() {
        Key key = new Key();
        List<String> keys = IntStream.iterate(0, n -> n + 1)
                .mapToObj(n -> n + ".".repeat(20))
                .filter(text -> key.set(text).group() == 7)
                .limit(200)
                .toList();
        List<Integer> numbers = IntStream.range(0, 20_000).boxed().toList();
        Stage<Integer> stage = pipeline.readFrom(Sources.items(numbers));

        assertThat(collect(SMALL, stage.groupingKey(n -> n % 9000).distinct()).stream()
                        .sorted())
                .isEqualTo(numbers.subList(0, 9000));
        assertThat(collect(SMALL, stage.map(n -> keys.get(n % 200)).distinct()))
                .containsExactlyInAnyOrderElementsOf(keys);
    }

    @Test
    void distinctDividesAKeyGroupAgain() {
        List<Long> keys = keysOfOneGroup(12_000);
        Stage<Long> thrice = numbers(3L * keys.size()).map(n -> keys.get((int) (n % keys.size())));

        assertThat(collect(SMALL, thrice.distinct()).stream().sorted()).isEqualTo(keys);
    }

    @Test
    void anAccumulatorNeedsACodecOnlyIfItMustSpill() {
        Stage<Map.Entry<Long, Unwritable>> any = numbers(20_000)
                .map(Unwritable::new)
                .groupingKey(Unwritable::number)
                .reduce((a, b) -> a)
                .setName("pick one");

        assertThat(collect(AMPLE, any)).hasSize(20_000);
        assertThatThrownBy(() -> collect(SMALL, any))
                .hasMessageContainingAll("Stage \"pick one\"", "setMemoryBudget", "Unwritable.hook", "addCodec");
    }
}
