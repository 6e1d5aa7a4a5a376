package dev.penstock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.dag.AbstractProcessor;
import dev.penstock.dag.Processors;
import dev.penstock.dag.Snapshot;
import dev.penstock.job.Failure;
import dev.penstock.pipeline.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CustomTransformTest {
    private final TestDriver driver = new TestDriver();
    private final TestInput<String> words = driver.input();

    /** Emits each word's count so far, and on completion the number of its words. */
    private static final class RunningCount extends AbstractProcessor {
        private final Map<Object, Integer> counts = new HashMap<>();

        @Override
        protected boolean tryProcess(int ordinal, Object word) {
            if (word.equals("bad")) {
                throw new IllegalArgumentException("not a word");
            }
            emit(word + "=" + counts.merge(word, 1, Integer::sum));
            return true;
        }

        @Override
        public void save(Snapshot snapshot) {
            counts.forEach(snapshot::putByKey);
        }

        @Override
        public void restore(Object key, Object value) {
            counts.put(key, (Integer) value);
        }
    }

    /** Emits how many items it has seen at each watermark. */
    private static final class Tally extends AbstractProcessor {
        private int seen;

        @Override
        protected boolean tryProcess(int ordinal, Object item) {
            seen++;
            return true;
        }

        @Override
        public boolean processWatermark(long watermarkMillis) {
            emit(seen);
            return true;
        }

        @Override
        public void save(Snapshot snapshot) {
            snapshot.putLocal("seen", seen);
        }

        @Override
        public void restore(Object key, Object value) {
            seen += (Integer) value;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8})
    void keyedStateFollowsItsKeyToAnyParallelism(int parallelism) {
        TestOutput<String> out =
                driver.output(words.stage().groupingKey(word -> word).customTransform("count", RunningCount::new));
        words.add("a", 1).add("b", 2).add("c", 3).add("a", 4);
        driver.crashAndRestore(parallelism);
        words.add("c", 5).add("b", 6).add("a", 7);
        assertThat(out.timestamped())
                .map(Object::toString)
                .containsExactly("a=1@1", "b=1@2", "c=1@3", "a=2@4", "c=2@5", "b=2@6", "a=3@7");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void localStateIsInheritedExactlyOnce(int parallelism) {
        TestOutput<Integer> out = driver.output(words.stage().customTransform("tally", Tally::new));
        words.add("a").add("b").add("c").add("d").add("e");
        driver.crashAndRestore(parallelism);
        words.watermark(10);
        assertThat(out.timestamped()).hasSize(parallelism).allMatch(count -> count.timestamp() == 9);
        assertThat(out.items().stream().mapToInt(count -> count).sum()).isEqualTo(5);
        assertThat(out.watermark()).isEqualTo(10);
    }

    @Test
    void anItemThatAProcessorThrowsOnGoesToTheFailures() {
        Stage<String> counts = words.stage().customTransform("count", RunningCount::new);
        TestOutput<String> out = driver.output(counts);
        TestOutput<Failure> failures = driver.output(counts.failures());
        words.addAll(List.of("a", "bad", "a"), word -> 0);
        assertThat(out.items()).containsExactly("a=1", "a=2");
        assertThat(failures.items()).map(Failure::item).containsExactly("bad");
    }

    @Test
    void withoutThatItFailsTheJobNamingStageAndItem() {
        driver.output(words.stage().customTransform("count", RunningCount::new));
        assertThatThrownBy(() -> words.add("bad")).hasMessageContainingAll("\"count\"", "\"bad\"", "not a word");
    }

    @Test
    void aBuiltInProcessorServesAsAStage() {
        TestOutput<Integer> out =
                driver.output(words.stage().customTransform("length", Processors.map(String::length)));
        words.add("abc");
        assertThat(out.items()).containsExactly(3);
    }
}
