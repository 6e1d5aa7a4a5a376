package dev.penstock.engine.op.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.table.Key;
import dev.penstock.window.Windows;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OpenWindowsTest {
    private final OpenWindows sessions = new OpenWindows(Windows.session(Duration.ofMillis(10)), RowFormat.ofObjects());
    private final int slot = sessions.store().slot(new Key().set("a"));

    @Test
    void eventBetweenTwoSessionsMakesThemOneAndLetsGoOfTheLaterValue() {
        OpenWindow earlier = sessions.openSession(slot, 0, "earlier");
        OpenWindow later = sessions.openSession(slot, 15, "later");
        assertThat(sessions.sessionFor(slot, 25)).isNull();
        assertThat(sessions.sessionFor(slot, 7)).isSameAs(earlier);

        assertThat(sessions.extend(slot, earlier, 7)).isEqualTo("later");
        assertThat(later.value).isNull();
        assertThat(sessions.in(slot)).containsExactly(earlier);
        assertThat(sessions.store().nextDue(Deadline.WINDOW_END, 24)).isNegative();
        assertThat(sessions.store().nextDue(Deadline.WINDOW_END, 25)).isEqualTo(slot);

        assertThat(sessions.close(slot, earlier)).isEqualTo("earlier");
        assertThat(sessions.store().nextDue(Deadline.WINDOW_END, Deadline.END_OF_INPUT))
                .isNegative();
        assertThat(sessions.store().size()).isZero();
    }
}
