package dev.penstock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.window.Windows;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TestStateTest {
    private static final StateSpec<SetState<String>> SEEN = StateSpecs.set("seen");

    private final TestDriver driver = new TestDriver();
    private final TestInput<String> words = driver.input();

    /** Remembers a key's words until a minute of the wall clock has passed. */
    private static final class Remember implements KeyedProcessor<Character, String, String> {
        @Override
        public void process(String word, KeyedContext<Character, String> context) {
            context.state(SEEN).add(word);
            context.setProcessingTimer(60_000);
        }

        @Override
        public void onProcessingTimer(long time, KeyedContext<Character, String> context) {
            context.state(SEEN).clear();
        }
    }

    @Test
    void stateIsACopyOfWhatAllTasksHold() {
        driver.output(words.stage()
                .groupingKey(word -> word.charAt(0))
                .process(new Remember())
                .setName("remember"));
        assertThat(driver.state("remember").keyCount()).isZero();

        words.add("ant").add("bee");
        TestState before = driver.state("remember");
        driver.crashAndRestore(5);
        words.add("ape");

        assertThat(before.get('a', SEEN).read()).containsExactly("ant");
        assertThat(before.get('z', SEEN).read()).isEmpty();
        assertThat(driver.state("remember").get('a', SEEN).read()).containsExactlyInAnyOrder("ant", "ape");
        assertThat(driver.state("remember").keyCount()).isEqualTo(2);

        driver.advanceClock(Duration.ofMinutes(1));
        assertThat(driver.state("remember").keyCount()).isZero();
    }

    @Test
    void windowedStateIsFoundByItsStartUntilTheWindowCloses() {
        driver.output(words.stage()
                .groupingKey(word -> word.charAt(0))
                .window(Windows.tumbling(Duration.ofMillis(10)))
                .<String>process((word, context) -> context.state(SEEN).add(word)));

        words.add("ant", 1).add("ape", 11).watermark(10);

        TestState state = driver.state("windowProcess");
        assertThat(state.get('a', 0, SEEN).read()).isEmpty();
        assertThat(state.get('a', 10, SEEN).read()).containsExactly("ape");
    }

    @Test
    void aWrongNameIsAnsweredWithTheRightOnes() {
        driver.output(words.stage().groupingKey(word -> word.charAt(0)).process(new Remember()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> driver.state("proces"))
                .withMessageEndingWith("[process]");
    }
}
