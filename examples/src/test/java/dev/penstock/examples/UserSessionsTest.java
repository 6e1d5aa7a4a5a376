package dev.penstock.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class UserSessionsTest {
    private static final long MINUTE = 60_000;

    @Test
    void visitListsItsPagesInOrderOnceTheUserHasBeenSilent() {
        TestDriver driver = new TestDriver();
        TestInput<UserSessions.View> views = driver.input();
        TestOutput<UserSessions.Visit> visits = driver.output(UserSessions.visits(views.stage()));
        views.addAll(
                List.of(new UserSessions.View("u1", "/cart", 20 * MINUTE), new UserSessions.View("u1", "/", 0)),
                UserSessions.View::time);
        views.watermark(49 * MINUTE);
        assertThat(visits.items()).isEmpty();
        views.watermark(50 * MINUTE);
        assertThat(visits.items()).containsExactly(new UserSessions.Visit("u1", Instant.EPOCH, List.of("/", "/cart")));
    }
}
