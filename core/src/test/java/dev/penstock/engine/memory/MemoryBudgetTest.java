package dev.penstock.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private final MemoryBudget budget = new MemoryBudget(1000);
    private final AtomicInteger wakes = new AtomicInteger();
    private final MemoryBudget.Account first = budget.new Account(wakes::incrementAndGet);
    private final MemoryBudget.Account second = budget.new Account(() -> {});

    @Test
    void holdersShareOneLimit() {
        assertThat(first.hold(600)).isTrue();
        assertThat(second.hold(400)).isTrue();
        assertThat(second.hold(401)).isFalse();
        first.hold(0);
        assertThat(second.hold(1000)).isTrue();
    }

    @Test
    void aLatecomerMakesTheLargeHolderSpill() {
        first.hold(990);

        assertThat(second.hold(100)).isTrue();
        assertThat(wakes).hasValue(1);
        assertThat(first.isAsked()).isTrue();
        assertThat(first.hold(990)).isFalse();
    }

    @Test
    void aShrunkBudgetRecoversWhenNoOperatorIsLeft() {
        budget.addOperators(1);
        first.hold(800);
        budget.shrink();

        assertThat(first.isAsked()).isTrue();
        assertThat(first.hold(401)).isFalse();
        budget.addOperators(-1);
        assertThat(first.hold(1000)).isTrue();
    }
}
