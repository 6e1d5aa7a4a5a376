package dev.penstock.tset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.ConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.function.PredicateFn;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.window.Window;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What sets give, wherever they run. */
abstract class SetContract {
    abstract void submit(WorkerJob job);

    private void batch(ConsumerFn<BatchEnvironment> body) {
        submit(Scripted.job(workers -> body.accept(TSetEnvironment.initBatch(workers)))
                .setConfig(new JobConfig().put("factor", 10))
                .build());
    }

    private static List<Integer> below(int limit) {
        return IntStream.range(0, limit).boxed().toList();
    }

    /** Pairs each item with the partition that it is in. */
    static final class Locate<T> implements MapFunc<T, Tuple<Integer, T>> {
        private int index;

        @Override
        public void prepare(TSetContext context) {
            index = context.getIndex();
        }

        @Override
        public Tuple<Integer, T> apply(T item) {
            return new Tuple<>(index, item);
        }
    }

    private static <T> Map<Integer, List<T>> partitions(TSet<T> set) {
        Map<Integer, List<T>> partitions = new TreeMap<>();
        for (Tuple<Integer, T> item : set.map(new Locate<T>()).getData()) {
            partitions.computeIfAbsent(item.getKey(), key -> new ArrayList<>()).add(item.getValue());
        }
        return partitions;
    }

    @Test
    void eachSourceHasItsOwnCopyAndIndex() {
        batch(env -> assertThat(partitions(env.createSource(new Range(7), 3)))
                .isEqualTo(Map.of(0, List.of(0, 3, 6), 1, List.of(1, 4), 2, List.of(2, 5))));
    }

    @Test
    void mapsFiltersAndFlattens() {
        batch(env -> assertThat(env.createSource(new Range(6), 2)
                        .filter(n -> n % 2 == 1)
                        .map(n -> n == 3 ? null : n)
                        .flatMap(n -> List.of(n, -n))
                        .<String>flatMap((n, out) -> out.accept("n" + n))
                        .getData())
                .containsExactlyInAnyOrder("n1", "n-1", "n5", "n-5"));
    }

    /** One class for each kind of function that can be prepared. */
    abstract static class Configured implements TFunction {
        int factor;

        @Override
        public void prepare(TSetContext context) {
            factor = (int) context.getConfig().get("factor");
        }
    }

    static final class Below extends Configured implements PredicateFn<Integer> {
        @Override
        public boolean test(Integer n) {
            return n < factor;
        }
    }

    static final class WithMultiple extends Configured implements Fn<Integer, List<Integer>> {
        @Override
        public List<Integer> apply(Integer n) {
            return n < 9 ? List.of() : List.of(n, n * factor);
        }
    }

    static final class WithSum extends Configured implements BiConsumerFn<Integer, Consumer<Integer>> {
        @Override
        public void accept(Integer n, Consumer<Integer> out) {
            out.accept(n);
            out.accept(n + factor);
        }
    }

    @Test
    void preparesFunctionsOfEveryKind() {
        batch(env -> assertThat(env.createSource(new Range(50), 3)
                        .filter(new Below())
                        .flatMap(new WithMultiple())
                        .flatMap(new WithSum())
                        .getData())
                .containsExactly(9, 19, 90, 100));
    }

    @Test
    void partitionsByContentInTurnOrAsTold() {
        batch(env -> {
            TSet<Integer> numbers = env.createSource(new Range(600), 2);
            Map<Integer, List<Integer>> hashed =
                    partitions(numbers.map(n -> n % 60).partition(new HashingPartitioner<>(), 3));
            assertThat(hashed).hasSize(3);
            assertThat(hashed.values().stream().flatMap(part -> part.stream().distinct()))
                    .containsExactlyInAnyOrderElementsOf(below(60));
            assertThat(partitions(numbers.partition(new LoadBalancePartitioner<>(), 3))
                            .values())
                    .extracting(List::size)
                    .containsExactly(200, 200, 200);
            assertThat(partitions(numbers.partition((n, count) -> n == 4 ? 1 : 0))
                            .get(1))
                    .containsExactly(4);
            assertThat(partitions(numbers.mapToTuple(n -> new Tuple<>(n / 599, n))
                                    .keyedPartition((key, count) -> key))
                            .get(1))
                    .containsExactly(new Tuple<>(1, 599));
        });
    }

    @Test
    void reducesGathersAndReplicates() {
        batch(env -> {
            TSet<Integer> numbers = env.createSource(new Range(5), 3);
            assertThat(partitions(numbers.reduce(Integer::sum))).isEqualTo(Map.of(0, List.of(10)));
            assertThat(partitions(numbers.allReduce(Math::max)))
                    .isEqualTo(Map.of(0, List.of(4), 1, List.of(4), 2, List.of(4)));
            assertThat(partitions(numbers.gather()).get(0)).containsExactlyInAnyOrderElementsOf(below(5));
            assertThat(partitions(numbers.replicate(4)).values())
                    .hasSize(4)
                    .allSatisfy(part -> assertThat(part).containsExactlyInAnyOrderElementsOf(below(5)));
            assertThat(numbers.filter(n -> false).allReduce(Integer::sum).getData())
                    .isEmpty();
        });
    }

    @Test
    void unitesSetsOfDifferentWidths() {
        batch(env -> {
            TSet<Integer> numbers = env.createSource(new Range(3), 1);
            TSet<Integer> all = numbers.union(numbers).union(env.createSource(new Range(2), 3));
            assertThat(all.getParallelism()).isEqualTo(3);
            assertThat(all.cache().getData()).containsExactlyInAnyOrder(0, 0, 0, 1, 1, 1, 2, 2);
        });
    }

    @Test
    void groupsAndJoinsByKey() {
        batch(env -> {
            KeyedTSet<Boolean, Integer> byParity =
                    env.createSource(new Range(5), 3).mapToTuple(n -> new Tuple<>(n % 2 == 0, n));
            assertThat(byParity.keyedReduce((a, b) -> Math.max(a, b)).getData())
                    .containsExactlyInAnyOrder(new Tuple<>(true, 4), new Tuple<>(false, 3));
            assertThat(byParity.keyedGather()
                            .map(group -> new TreeSet<>(group.getValue()).toString())
                            .getData())
                    .containsExactlyInAnyOrder("[0, 2, 4]", "[1, 3]");
            KeyedTSet<Boolean, Long> counts = byParity.keyedAggregate(Aggregates.counting());
            assertThat(byParity.join(counts).map(Object::toString).getData())
                    .containsExactlyInAnyOrder(
                            "(true, (0, 3))", "(true, (2, 3))", "(true, (4, 3))", "(false, (1, 2))", "(false, (3, 2))");
        });
    }

    @Test
    void sumsWrapAsTheirMethodsDo() {
        batch(env -> {
            TSet<Integer> three = env.createSource(new Range(3), 2);
            assertThat(three.mapToTuple(n -> new Tuple<>("a", Integer.MAX_VALUE))
                            .keyedReduce(Integer::sum)
                            .getData())
                    .containsExactly(new Tuple<>("a", Integer.MAX_VALUE - 2));
            assertThat(three.mapToTuple(n -> new Tuple<>("a", Long.MAX_VALUE))
                            .keyedReduce(Long::sum)
                            .getData())
                    .containsExactly(new Tuple<>("a", Long.MAX_VALUE - 2));
        });
    }

    @Test
    void windowsByEventTimeAndByCount() {
        batch(env -> {
            TSet<Integer> timed = env.createSource(new Range(20), 2).addTimestamps(n -> n);
            Window tens = Windows.tumbling(Duration.ofMillis(10));
            assertThat(timed.window(tens)
                            .reduce(Integer::sum)
                            .map(WindowResult::result)
                            .getData())
                    .containsExactly(45, 145);
            assertThat(timed.mapToTuple(n -> new Tuple<>(n / 15, n))
                            .keyedWindow(tens)
                            .aggregate(Aggregates.counting())
                            .map(count -> count.key() + "@" + count.start() + "=" + count.result())
                            .getData())
                    .containsExactlyInAnyOrder("0@0=10", "0@10=5", "1@10=5");
            assertThat(env.createSource(new Range(5), 1)
                            .window(Windows.count(2))
                            .gather()
                            .map(WindowResult::result)
                            .getData())
                    .containsExactly(List.of(0, 1), List.of(2, 3), List.of(4));
        });
    }

    record Stamped(int number, UUID stamp, long process) {}

    @Test
    void aCachedSetIsComputedOnceAndStaysWhereItWasComputed() {
        batch(env -> {
            TSet<Stamped> set = env.createSource(new Range(5000), 3)
                    .map(n -> new Stamped(
                            n, UUID.randomUUID(), ProcessHandle.current().pid()))
                    .cache();
            Map<Integer, List<Stamped>> first = partitions(set);
            assertThat(first.get(1)).hasSize(1667).allMatch(item -> item.number() % 3 == 1);
            assertThat(partitions(set)).isEqualTo(first);
            assertThat(set.filter(item ->
                                    item.process() != ProcessHandle.current().pid())
                            .getData())
                    .isEmpty();
            set.uncache();
            assertThatIllegalStateException().isThrownBy(set::getData).withMessageContaining("freed by uncache");
        });
    }

    static final class AddOffset implements MapFunc<Integer, Integer> {
        private int offset;

        @Override
        public void prepare(TSetContext context) {
            offset = context.<Integer>getInput("offset").get(0);
        }

        @Override
        public Integer apply(Integer n) {
            return n + offset;
        }
    }

    @Test
    void eachRoundOfALoopSeesTheInputOfThatRound() {
        batch(env -> {
            TSet<Integer> numbers = env.createSource(new Range(3), 2).cache();
            TSet<Integer> total = numbers.reduce(Integer::sum).cache();
            total = numbers.map(new AddOffset())
                    .addInput("offset", total)
                    .reduce(Integer::sum)
                    .cache();
            total = numbers.addInput("offset", total).map(new AddOffset()).reduce(Integer::sum);
            assertThat(total.getData()).containsExactly(3 + 3 * (3 + 3 * 3));
        });
    }

    @Test
    void aFailureNamesTheSetAndTheItem() {
        assertThatThrownBy(() -> batch(env -> env.createSource(new Range(5), 2)
                        .map(n -> 1 / (n - 3))
                        .setName("invert")
                        .forEach(n -> {})))
                .isInstanceOf(JobFailedException.class)
                .hasMessage("Stage \"invert\" failed on 3: ArithmeticException: / by zero")
                .hasCauseInstanceOf(ArithmeticException.class);
    }
}
