package dev.penstock.engine.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.engine.table.Key;
import dev.penstock.window.Windows;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OpenWindowsTest {
    private final OpenWindows sessions = new OpenWindows(Windows.session(Duration.ofMillis(10)));
    private final int slot = sessions.table().slot(new Key().set("a"));

    @Test
    void eventBetweenTwoSessionsMakesThemOneAndLetsGoOfTheLaterValue() {
        OpenWindow earlier = sessions.openSession(slot, 0, "earlier");
        OpenWindow later = sessions.openSession(slot, 15, "later");
        assertThat(sessions.sessionFor(slot, 25)).isNull();
        assertThat(sessions.sessionFor(slot, 7)).isSameAs(earlier);

        assertThat(sessions.extend(slot, earlier, 7)).isEqualTo("later");
        assertThat(later.value).isNull();
        assertThat(sessions.in(slot)).containsExactly(earlier);
        assertThat(sessions.nextDue(24)).isNull();
        assertThat(sessions.nextDue(25)).isSameAs(earlier);

        assertThat(sessions.close(slot, earlier)).isEqualTo("earlier");
        assertThat(sessions.nextDue(Long.MAX_VALUE)).isNull();
        assertThat(sessions.table().size()).isZero();
    }
}
