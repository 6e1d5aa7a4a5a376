package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.state.MapState;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.window.Windows;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A job is restored by code that gives the same id another type. What was saved is found, or the job is refused. */
@ExtendWith(Warnings.class)
class TypeChangeTest {
    private static final StateSpec<SetState<Object>> SET = StateSpecs.set("set");
    private static final StateSpec<MapState<Object, Integer>> MAP = StateSpecs.map("map");

    private final Rig rig = new Rig();
    private final Counting counting = new Counting();

    record Box<T>(T content) {}

    /** The ways in which a stage looks an id up. */
    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    enum Lookup {
        ROLLING((words, id) -> words.groupingKey(id).rollingAggregate(Aggregates.counting())),
        DISTINCT((words, id) -> words.groupingKey(id).distinct()),
        PROCESS((words, id) -> words.groupingKey(id).mapStateful(() -> 0, (state, key, word) -> word)),
        FOLDED_WINDOW((words, id) -> words.addTimestamps(word -> 0, Duration.ZERO)
                .groupingKey(id)
                .window(Windows.tumbling(Duration.ofDays(1)))
                .aggregate(Aggregates.counting())),
        SET_STATE((words, id) -> words.groupingKey(word -> 0)
                .process((word, context) -> context.state(SET).add(id.apply(word)))),
        MAP_STATE((words, id) -> words.groupingKey(word -> 0)
                .process((word, context) -> context.state(MAP).put(id.apply(word), 1))),
        COUNTING_DISTINCT(
                (words, id) -> words.groupingKey(word -> 0).rollingAggregate(Aggregates.countingDistinct(id))),
        FOLDED_COUNTING_DISTINCT((words, id) -> words.addTimestamps(word -> 0, Duration.ZERO)
                .window(Windows.tumbling(Duration.ofDays(1)))
                .aggregate(Aggregates.countingDistinct(id))),
        OWN_SET((words, id) ->
                words.groupingKey(word -> 0).mapStateful(HashSet::new, (seen, key, word) -> seen.add(id.apply(word)))),
        OWN_MAP((words, id) -> words.groupingKey(word -> 0)
                .mapStateful(HashMap::new, (seen, key, word) -> seen.put(id.apply(word), 1) == null)),
        GROUPING_BY((words, id) ->
                words.groupingKey(word -> 0).rollingAggregate(Aggregates.groupingBy(id, Aggregates.counting())));

        private final BiFn<Stage<String>, Fn<String, Object>, Stage<?>> stage;

        Lookup(BiFn<Stage<String>, Fn<String, Object>, Stage<?>> stage) {
            this.stage = stage;
        }
    }

    /** Runs one more word, which has this id, and leaves a checkpoint unless the job fails. */
    private JobStatus run(Lookup lookup, Object id, JobConfig config) {
        counting.words.add(0, "word");
        rig.start(
                counting.pipeline(words -> {
                    try {
                        return lookup.stage.apply(words, word -> id).setName("lookup");
                    } catch (Exception e) {
                        throw new AssertionError(e);
                    }
                }),
                config);
        rig.checkpoint();
        JobStatus status = rig.job.getStatus();
        rig.crash();
        return status;
    }

    private void assertRefused(Lookup lookup, Object before, Object after) {
        run(lookup, before, Rig.config());
        assertThat(run(lookup, after, Rig.config())).isEqualTo(JobStatus.FAILED);
        assertThatThrownBy(rig.job::join).hasMessageContainingAll("\"lookup\"", "never equal", "discardState");
        assertThat(run(lookup, before, Rig.config())).as("the old code").isEqualTo(JobStatus.RUNNING);
    }

    @ParameterizedTest
    @EnumSource
    void aWiderIdIsRefusedWhereverItIsLookedUp(Lookup lookup) {
        assertRefused(lookup, 7, 7L);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "OWN_.*")
    void soIsOneInsideAnEntry(Lookup lookup) {
        assertRefused(lookup, Map.entry("eu", 7), Map.entry("eu", 7L));
    }

    static Stream<Arguments> changes() {
        UUID id = new UUID(1, 2);
        return Stream.of(
                Arguments.of(List.of("eu", 7L), List.of("eu", 7)),
                Arguments.of(Set.of(7), Set.of(7L)),
                Arguments.of(Map.of("id", 7), Map.of("id", 7L)),
                Arguments.of(Optional.of((short) 7), Optional.of(7)),
                Arguments.of(new Box<>(List.of(7)), new Box<>(List.of(7L))),
                Arguments.of(new Box<>(new int[] {7}), new Box<>(new long[] {7})),
                Arguments.of(List.of(0.1f), List.of(0.1)),
                Arguments.of(List.of(0.5), List.of(new BigDecimal("0.5"))),
                Arguments.of(List.of(7), List.of("7")),
                Arguments.of(List.of(id.toString()), List.of(id)),
                Arguments.of(List.of("MONDAY"), List.of(DayOfWeek.MONDAY)));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void otherChangesOfAKeyAreRefusedAlsoByATaskThatHasNoState(Object before, Object after) {
        rig.engine.setThreads(8);
        assertRefused(Lookup.ROLLING, before, after);
    }

    @ParameterizedTest
    @EnumSource
    void aValueThatTheOldTypeCouldNotHoldIsNoChange(Lookup lookup) {
        for (Object id : List.of(7, 7_000_000_000L, "seven", 0.5, List.of(7L), 8)) {
            assertThat(run(lookup, id, Rig.config())).as("%s", id).isEqualTo(JobStatus.RUNNING);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aJobThatMixesTypesOnPurposeCanSaySo(Lookup lookup) {
        run(lookup, 7, Rig.config());
        assertThat(run(lookup, 7L, Rig.config().allowMixedKeyTypes())).isEqualTo(JobStatus.RUNNING);
    }

    @ParameterizedTest
    @EnumSource(names = {"OWN_SET", "OWN_MAP"})
    void aChangeInTheJobsOwnCollectionCommitsNoOutput(Lookup lookup) {
        run(lookup, 7, Rig.config());
        assertThat(run(lookup, 7L, Rig.config())).isEqualTo(JobStatus.FAILED);
        assertThat(counting.output.items()).containsExactly("true");
    }

    record Narrow(Set<Integer> ids, long total) {}

    record Wide(Set<Long> ids, long sum) {}

    @Test
    void aSetInAFieldIsConvertedAndARenamedFieldKeepsItsValue() {
        counting.runAndCrash(
                rig,
                counting.pipeline(words -> words.groupingKey(word -> 0)
                        .mapStateful(() -> new Narrow(new HashSet<>(), 5), (seen, key, word) -> seen.ids.add(7))),
                "a");
        counting.words.add(0, "a");
        var upgraded = counting.pipeline(words -> words.groupingKey(word -> 0)
                .mapStateful(
                        () -> new Wide(new HashSet<>(), 0), (seen, key, word) -> seen.ids.add(7L) + " " + seen.sum));
        JobConfig config = Rig.config().renameClass(Narrow.class.getName(), Wide.class);
        rig.start(upgraded, config);
        assertThatThrownBy(rig.job::join).hasMessageContaining("renameField(Wide.class, \"total\", \"sum\")");

        rig.start(upgraded, config.renameField(Wide.class, "total", "sum"));
        rig.checkpoint();
        assertThat(counting.output.items()).containsExactly("true", "false 5");
    }
}
