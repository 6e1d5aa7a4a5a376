package dev.penstock.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.codec.key.Keys;
import dev.penstock.state.StateSpec;
import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs random calls on each kind of state and on a {@link Model}, out of order, with checkpoints and crashes between them. */
class StateModelTest {
    private static final int KEYS = 12;

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 3, 4, 5})
    void stateBehavesLikeJdkCollections(long seed) {
        Random random = new Random(Keys.mix(seed));
        long ttlMillis = seed % 3 * seed * 20;
        TestDriver driver = new TestDriver(seed);
        TestInput<Call> in = driver.input();
        TestOutput<Object> out = driver.output(Call.process(in.stage()));
        List<Call> calls = new ArrayList<>();
        for (int key = 0; key < KEYS; key++) {
            for (StateSpec.Kind kind : StateSpec.Kind.values()) {
                Model model = new Model(kind, ttlMillis, random);
                calls.add(new Call(key, context -> {
                    model.exercise(context);
                    context.emit(kind);
                }));
            }
        }
        int made = 0;
        for (int round = 0; round < 80; round++) {
            long watermark = 5L * round;
            Collections.shuffle(calls, random);
            List<Call> some = calls.subList(0, random.nextBoolean() ? 3 : calls.size());
            in.watermark(watermark).addAll(some, call -> watermark + random.nextInt(-5, 40));
            made += some.size();
            if (random.nextInt(12) == 0) {
                driver.crashAndRestore(random.nextInt(1, 4));
            } else if (random.nextBoolean()) {
                driver.checkpoint();
            }
        }
        assertThat(out.items()).hasSize(made);
    }
}
