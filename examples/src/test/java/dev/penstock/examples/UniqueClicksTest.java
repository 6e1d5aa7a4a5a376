package dev.penstock.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import org.junit.jupiter.api.Test;

class UniqueClicksTest {
    @Test
    void repeatedClickCountsAgainAfterAnHour() {
        TestDriver driver = new TestDriver();
        TestInput<UniqueClicks.Click> clicks = driver.input();
        TestOutput<Long> times =
                driver.output(UniqueClicks.firsts(clicks.stage()).map(UniqueClicks.Click::time));
        for (long time : new long[] {0, 3_599_999, 3_600_000}) {
            clicks.add(new UniqueClicks.Click("u1", "shoes", time), time);
        }
        assertThat(times.items()).containsExactly(0L, 3_600_000L);
    }
}
