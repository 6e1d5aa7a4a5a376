package dev.penstock.engine.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.operator.Operator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatermarkMergerTest {
    private final WatermarkMerger merger = new WatermarkMerger(2);

    private long active(int input, long watermarkMillis) {
        merger.update(input, watermarkMillis, false);
        return merger.watermarkMillis();
    }

    private long idle(int input) {
        merger.update(input, Operator.NO_TIME, true);
        return merger.watermarkMillis();
    }

    @Test
    void timeIsThatOfTheSlowestInput() {
        assertThat(active(0, 10)).isEqualTo(Operator.NO_TIME);
        assertThat(active(1, 5)).isEqualTo(5);
        assertThat(active(1, 20)).isEqualTo(10);
    }

    @Test
    void idleInputDoesNotHoldTimeBack() {
        active(0, 10);
        assertThat(idle(1)).isEqualTo(10);
        assertThat(merger.areAllSilent()).isFalse();
    }

    @Test
    void anInputThatReturnsBehindHoldsTimeButDoesNotTurnItBack() {
        active(0, 10);
        idle(1);

        assertThat(active(1, 3)).isEqualTo(10);
        assertThat(active(0, 30)).isEqualTo(10);
        assertThat(active(1, 20)).isEqualTo(20);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theOrderOfFallingSilentDoesNotMatter(int first) {
        active(0, 10);
        active(1, 20);
        idle(first);

        assertThat(idle(1 - first)).isEqualTo(20);
        assertThat(merger.areAllSilent()).isTrue();
    }
}
