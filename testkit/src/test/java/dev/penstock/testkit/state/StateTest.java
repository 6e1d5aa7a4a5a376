package dev.penstock.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.codec.key.Keys;
import dev.penstock.function.ConsumerFn;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.BagState;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.MapState;
import dev.penstock.state.ReadableState;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StateTest {
    private static final StateSpec<SetState<String>> SET = StateSpecs.set("set");
    private static final StateSpec<ValueState<List<String>>> VALUE = StateSpecs.value("value");
    private static final StateSpec<MapState<String, List<String>>> MAP = StateSpecs.map("map");
    private static final StateSpec<BagState<List<String>>> BAG = StateSpecs.bag("bag");

    private final TestDriver driver = new TestDriver();
    private final TestInput<Call> in = driver.input();
    private final Stage<Object> stage = Call.process(in.stage());
    private final TestOutput<Object> out = driver.output(stage);

    private void call(ConsumerFn<KeyedContext<Object, Object>> body) {
        in.add(new Call("key", body));
    }

    @Test
    void readIsASnapshot() {
        call(context -> {
            SetState<String> set = context.state(SET);
            Iterable<String> none = set.read();
            set.add("a");
            set.add("b");
            Iterable<String> both = set.read();
            set.remove("a");
            set.add("c");
            Iterable<String> changed = set.read();
            set.clear();
            Stream.of(none, both, changed, set.read()).forEach(context::emit);
        });
        assertThat(out.items()).containsExactly(Set.of(), Set.of("a", "b"), Set.of("b", "c"), Set.of());
    }

    @Test
    void snapshotInsideAResultKeepsItsElements() {
        call(context -> context.state(SET).add("a"));
        call(context -> context.emit(Map.entry("all", context.state(SET).read())));
        call(context -> context.state(SET).remove("a"));
        assertThat(out.items()).hasToString("[all=[a]]");
    }

    @Test
    void containsAndIsEmptyAreEvaluatedAtEachRead() {
        call(context -> {
            SetState<String> set = context.state(SET);
            ReadableState<Boolean> contains = set.contains("a");
            ReadableState<Boolean> isEmpty = set.isEmpty();
            context.emit(List.of(contains.read(), isEmpty.read()));
            set.add("a");
            context.emit(List.of(contains.read(), isEmpty.read()));
            set.remove("a");
            context.emit(List.of(contains.read(), isEmpty.read()));
        });
        assertThat(out.items()).hasToString("[[false, true], [true, false], [false, true]]");
    }

    @Test
    void addIfAbsentInsertsAtOnceAndItsAnswerIsFixed() {
        call(context -> {
            SetState<String> set = context.state(SET);
            ReadableState<Boolean> first = set.addIfAbsent("a");
            ReadableState<Boolean> second = set.addIfAbsent("a");
            context.emit(set.read());
            set.clear();
            context.emit(List.of(first.read(), second.read(), first.read()));
        });
        assertThat(out.items()).containsExactly(Set.of("a"), List.of(true, false, true));
    }

    @Test
    void readLaterReturnsTheSameObject() {
        call(context -> {
            SetState<String> set = context.state(SET);
            ReadableState<Boolean> contains = set.contains("a");
            context.emit(set.readLater() == set && contains.readLater() == contains);
        });
        assertThat(out.items()).containsExactly(true);
    }

    @Test
    void stateBelongsToAKeyAndAStage() {
        TestOutput<Object> other = driver.output(Call.process(in.stage()));
        for (Object key : List.of("a", 1L, 1, List.of("a"), "a")) {
            in.add(new Call(
                    key,
                    context -> context.emit(context.state(SET).addIfAbsent("x").read())));
        }
        assertThat(out.items()).containsExactly(true, true, true, true, false).isEqualTo(other.items());
    }

    @Test
    void elementsCompareByContent() {
        StateSpec<SetState<Object>> any = StateSpecs.set("any");
        call(context -> Stream.of(new int[] {1}, new int[] {1}, 1L, 1, Keys.hash("x"), "x")
                .forEach(element ->
                        context.emit(context.state(any).addIfAbsent(element).read())));
        assertThat(out.items()).containsExactly(true, false, true, true, true, true);
    }

    @Test
    void contextAndHandlesFailOutsideTheirCallback() {
        List<Runnable> uses = new ArrayList<>();
        call(context -> {
            SetState<String> set = context.state(SET);
            ValueState<List<String>> value = context.state(VALUE);
            uses.addAll(
                    List.of(context::key, () -> context.emit(1), () -> context.setTimer(1), () -> context.state(SET)));
            uses.addAll(
                    List.of(set::read, set::clear, () -> set.add("a"), set.contains("a")::read, set.isEmpty()::read));
            uses.addAll(List.of(
                    value::read,
                    () -> value.write(List.of()),
                    context.state(MAP).entries()::read));
        });
        Runnable check = () -> assertThat(uses)
                .isNotEmpty()
                .allSatisfy(use -> assertThatIllegalStateException()
                        .isThrownBy(use::run)
                        .withMessageContaining("after its callback"));
        check.run();
        call(later -> check.run());
    }

    @Test
    void nullIsRefusedByTheStatesNameAndLeavesNothingBehind() {
        TestOutput<String> failures =
                driver.output(stage.failures().map(failure -> failure.cause().getMessage()));
        call(context -> context.state(SET).add(null));
        call(context -> context.emit(context.state(SET).isEmpty().read()));
        assertThat(failures.items()).containsExactly("The state \"set\" cannot hold null");
        assertThat(out.items()).containsExactly(true);
    }

    @Test
    void valuesChangedInPlaceReachIncrementalCheckpoints() {
        in.addAll(
                IntStream.range(0, 100)
                        .mapToObj(key -> new Call(key, context -> {
                            context.state(VALUE).write(new ArrayList<>());
                            context.state(MAP).put("m", new ArrayList<>());
                            context.state(BAG).add(new ArrayList<>());
                        }))
                        .toList(),
                call -> 0);
        driver.checkpoint();
        in.add(new Call(0, context -> context.state(VALUE).read().add("x")));
        in.add(new Call(1, context -> context.state(MAP).get("m").read().add("y")));
        in.add(new Call(2, context -> context.state(BAG).read().forEach(list -> list.add("z"))));
        driver.crashAndRestore();
        in.add(new Call(0, context -> context.emit(context.state(VALUE).read())));
        in.add(new Call(1, context -> context.emit(context.state(MAP).values().read())));
        in.add(new Call(2, context -> context.emit(context.state(BAG).read())));
        assertThat(out.items()).hasToString("[[x], [[y]], [[z]]]");
    }

    @Test
    void statesAreMatchedByNameWhateverOrderTasksMetThemIn() {
        for (int key = 0; key < 20; key++) {
            String name = "state " + key % 7;
            in.add(new Call(
                    key, context -> context.state(StateSpecs.value(name)).write(context.key())));
        }
        driver.crashAndRestore(2);
        driver.crashAndRestore(5);
        for (int key = 19; key >= 0; key--) {
            String name = "state " + key % 7;
            in.add(new Call(
                    key,
                    context ->
                            context.emit(context.state(StateSpecs.value(name)).read())));
        }
        assertThat(out.items())
                .isEqualTo(IntStream.range(0, 20).mapToObj(i -> 19 - i).toList());
    }

    @Test
    void restoredStateOfAnotherKindFailsTheJobEvenIfFailuresAreRead() {
        driver.output(stage.failures());
        call(context -> context.state(SET).add("a"));
        driver.crashAndRestore();
        assertThatThrownBy(() -> call(context -> context.state(StateSpecs.bag("set"))))
                .hasMessageContainingAll(
                        "\"set\" is used as bag state", "has it as set state", "discardState(\"process\")");
    }

    @Test
    void mapStatefulKeepsAnObjectForEachKeyThroughARestore() {
        TestInput<String> words = driver.input();
        TestOutput<String> counts = driver.output(words.stage()
                .groupingKey(word -> word)
                .mapStateful(() -> new int[1], (count, key, word) -> ++count[0] == 2 ? null : key + count[0]));
        words.add("a").add("b").add("a");
        driver.crashAndRestore(8);
        words.add("a");
        assertThat(counts.items()).containsExactly("a1", "b1", "a3");
    }

    @Test
    void badSpecsAreRefusedWhenTheyAreMade() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StateSpecs.set("s", Duration.ZERO))
                .withMessageContaining("TTL must be positive");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StateSpecs.value(" "))
                .withMessageContaining("blank");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new StateSpec<>("total", StateSpec.Kind.VALUE, -5, null))
                .withMessageContaining("-5 ms");
    }
}
