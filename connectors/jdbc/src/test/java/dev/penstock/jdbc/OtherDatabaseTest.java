package dev.penstock.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** HSQLDB has no dialect. */
class OtherDatabaseTest extends WithEngine {
    record Event(long id, String name, Instant seen) {}

    @Test
    void whatJdbcGuaranteesWorksAndTheRestIsRefusedAtTheStart() throws SQLException {
        Database other = Database.at("jdbc:hsqldb:mem:other;shutdown=true");
        try (Connection connection = other.connect()) {
            connection
                    .createStatement()
                    .execute("CREATE TABLE events (id BIGINT PRIMARY KEY, name VARCHAR(9), seen TIMESTAMP)");
            List<Event> events =
                    List.of(new Event(1, "a", Instant.EPOCH), new Event(9, null, null), new Event(1, "again", null));
            JdbcSink<Event> sink = Jdbc.sink(other, "events", Event.class);
            assertThat(rejectedOf(events, sink)).hasSize(1);
            assertThat(read(Jdbc.source(other, "SELECT * FROM events", Event.class)
                            .splitOn("id")))
                    .containsExactlyInAnyOrderElementsOf(events.subList(0, 2));
            assertThatThrownBy(() -> write(List.of(), sink.upsertOn("id")))
                    .hasMessageContainingAll("HSQL", "statement of your own");
        }
    }
}
