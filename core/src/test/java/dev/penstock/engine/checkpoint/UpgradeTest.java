package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.function.Fn;
import dev.penstock.io.Sources;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Restoring into a changed pipeline or changed classes. State is matched exactly, discarded by name, or refused. */
@ExtendWith(Warnings.class)
class UpgradeTest {
    private final Rig rig = new Rig();
    private final Counting counting = new Counting();

    record Word(String text) {}

    record Term(String text) {}

    record TaggedWord(String text, String language) {}

    private void before(Function<Stage<String>, Stage<?>> stages) {
        counting.runAndCrash(rig, counting.pipeline(stages), "a", "a");
        counting.words.add(0, "a");
        counting.words.end();
    }

    /** The output that the third word gives. */
    private List<String> after(JobConfig config, Function<Stage<String>, Stage<?>> stages) {
        int committed = counting.output.items().size();
        rig.start(counting.pipeline(stages), config);
        rig.job.join();
        return counting.output.items().stream().skip(committed).toList();
    }

    private static <K> Stage<?> countBy(Stage<String> words, Fn<String, K> key) {
        return words.groupingKey(key).rollingAggregate(Aggregates.counting()).setName("counts");
    }

    @Test
    void statelessStepsMayComeAndGo() {
        before(words -> Counting.counts(words.filter(word -> true)));
        assertThat(after(
                        Rig.config(),
                        words -> Counting.counts(words.rebalance().map(String::trim))
                                .map(e -> "+" + e)))
                .containsExactly("+a=3");
    }

    @Test
    void aNamedStageKeepsItsStateBehindANewStatefulOne() {
        before(words -> Counting.counts(words).setName("counts"));
        assertThat(after(
                        Rig.config(), words -> Counting.counts(words.distinct()).setName("counts")))
                .containsExactly("a=3");
    }

    @Test
    void anUnnamedStageThatHasMovedIsNotMatchedByAGuess() {
        before(Counting::counts);
        assertThatThrownBy(() -> after(Rig.config(), words -> Counting.counts(words.distinct())))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("discardState(\"rollingAggregate\")");
    }

    @Test
    void unnamedTwinsThatSwapPlacesAreRefused() {
        before(words -> Counting.counts(words).merge(Counting.counts(words.map(String::trim))));
        assertThatThrownBy(() -> after(
                        Rig.config(),
                        words -> Counting.counts(words.map(String::trim)).merge(Counting.counts(words))))
                .hasMessageContainingAll("\"rollingAggregate\"", "\"rollingAggregate-2\"");
    }

    static Stream<Arguments> changes() {
        return Stream.of(
                change("no stage has that name", words -> words),
                change("is now distinct", words -> words.distinct().setName("counts")),
                change("now of java.lang.Integer", words -> countBy(words, String::length)),
                change(
                        "summingLong",
                        words -> words.groupingKey(word -> word)
                                .rollingAggregate(Aggregates.summingLong(String::length))
                                .setName("counts")),
                change(
                        "counting, adapted",
                        words -> words.groupingKey(word -> word)
                                .rollingAggregate(Aggregates.counting().andThen(count -> -count))
                                .setName("counts")),
                change(
                        "counting, adapted",
                        words -> words.groupingKey(word -> word)
                                .rollingAggregate(Aggregates.filtering(word -> true, Aggregates.counting()))
                                .setName("counts")),
                change(
                        "count 1 by 1",
                        words -> words.groupingKey(word -> word)
                                .window(Windows.count(1))
                                .aggregate(Aggregates.counting())
                                .setName("counts")));
    }

    private static Arguments change(String reason, Function<Stage<String>, Stage<?>> stages) {
        return Arguments.of(reason, stages);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("changes")
    void stateThatDoesNotFitIsRefusedUntilDiscarded(String reason, Function<Stage<String>, Stage<?>> changed)
            throws IOException {
        before(words -> countBy(words, word -> word));
        Map<String, ByteBuffer> files = rig.checkpointFiles();
        assertThatThrownBy(() -> after(Rig.config(), changed))
                .hasMessageContainingAll(reason, "discardState(\"counts\")");
        assertThat(rig.checkpointFiles()).isEqualTo(files);
        assertThat(after(Rig.config().discardState("counts"), changed))
                .singleElement()
                .asString()
                .doesNotContain("3");
    }

    @Test
    void aWindowOfAnotherSizeIsRefused() {
        IntFunction<Function<Stage<String>, Stage<?>>> windowed =
                size -> words -> words.window(Windows.count(size)).aggregate(Aggregates.counting());
        before(windowed.apply(3));
        assertThatThrownBy(() -> after(Rig.config(), windowed.apply(4))).hasMessageContainingAll("count 3", "count 4");
    }

    @Test
    void sourcePositionsMatchAsStateDoes() {
        before(Counting::counts);
        Pipeline renamed = counting.pipeline(words -> Counting.counts(words.setName("input")));
        assertThatThrownBy(() -> rig.start(renamed)).hasMessageContaining("discardState(\"feed\")");
        assertThat(after(Rig.config().discardState("feed"), Counting::counts)).containsExactly("a=3", "a=4", "a=5");
    }

    @Test
    void aRestartDoesNotDiscardAgain() {
        counting.runAndCrash(rig, counting.pipeline(), "a");
        counting.words.add(0, "a");
        rig.start(counting.pipeline(), Rig.config().discardState("rollingAggregate"));
        rig.job.restart();
        counting.words.add(0, "a");
        rig.checkpoint();
        assertThat(counting.output.items()).containsExactly("a=1", "a=1", "a=2");
    }

    @Test
    void aRenamedKeyClassKeepsItsState() {
        before(words -> countBy(words, Word::new));
        Function<Stage<String>, Stage<?>> renamed = words -> countBy(words, Term::new);
        assertThatThrownBy(() -> after(Rig.config(), renamed)).hasMessageContaining("renameClass");
        assertThat(after(Rig.config().renameClass(Word.class.getName(), Term.class), renamed))
                .containsExactly("Term[text=a]=3");
    }

    @Test
    void aKeyClassWithOtherFieldsIsRefusedAndTheOldCodeCanGoOn() {
        before(words -> countBy(words, Word::new));
        assertThatThrownBy(() -> after(
                        Rig.config().renameClass(Word.class.getName(), TaggedWord.class),
                        words -> countBy(words, word -> new TaggedWord(word, "en"))))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("\"counts\"", TaggedWord.class.getName(), "discardState");
        assertThat(after(Rig.config(), words -> countBy(words, Word::new))).containsExactly("Word[text=a]=3");
    }

    @Test
    void soIsSuchAKeyInTheTableOfAHashJoin() {
        Function<Fn<String, Object>, Pipeline> enrich = key -> {
            Pipeline pipeline = Pipeline.create();
            counting.words
                    .readIn(pipeline)
                    .withoutTimestamps()
                    .hashJoin(pipeline.readFrom(Sources.items("a")), key, key, String::concat)
                    .writeTo(counting.output.sink());
            return pipeline;
        };
        counting.runAndCrash(rig, enrich.apply(Word::new), "a");
        rig.start(
                enrich.apply(word -> new TaggedWord(word, "en")),
                Rig.config().renameClass(Word.class.getName(), TaggedWord.class));
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.FAILED);
        assertThatThrownBy(rig.job::join).hasMessageContainingAll(TaggedWord.class.getName(), "discardState");
    }

    @Test
    void storedValuesGainAFieldAndAreStillFoundInSets() {
        before(words -> words.map(Word::new).groupingKey(item -> 0).rollingAggregate(Aggregates.countingDistinct()));
        assertThat(after(
                        Rig.config().renameClass(Word.class.getName(), TaggedWord.class),
                        words -> words.map(word -> new TaggedWord(word, null))
                                .groupingKey(item -> 0)
                                .rollingAggregate(Aggregates.countingDistinct())))
                .containsExactly("0=1");
    }

    @Test
    void stateThatNoCodecCanWriteFailsTheJobAtOnceAndAUserCodecMendsIt() {
        Pipeline pipeline = counting.pipeline(
                words -> words.map(Pattern::compile).groupingKey(pattern -> 0).rollingAggregate(Aggregates.toList()));
        counting.words.add(0, "a+");
        rig.start(pipeline);
        assertThatThrownBy(rig.job::join).hasMessageContainingAll("java.util.regex.Pattern", "addCodec");
        assertThat(rig.job.getMetrics().restarts()).isZero();

        rig.start(pipeline, Rig.config().addCodec(Pattern.class, new PatternCodec()));
        rig.job.restart();
        counting.words.add(0, "b?");
        rig.checkpoint();
        assertThat(counting.output.items()).containsExactly("0=[a+]", "0=[a+, b?]");
    }

    private static final class PatternCodec implements Codec<Pattern> {
        @Override
        public void write(Pattern pattern, Encoder out) {
            out.writeString(pattern.pattern());
        }

        @Override
        public Pattern read(Decoder in) {
            return Pattern.compile(in.readString());
        }
    }
}
