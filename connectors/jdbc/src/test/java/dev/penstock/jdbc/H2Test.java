package dev.penstock.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.io.Sink;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class H2Test extends WithEngine {
    private Database create() throws SQLException {
        Database file = Database.at("jdbc:h2:" + directory.resolve("shop"));
        try (Connection connection = file.connect()) {
            connection
                    .createStatement()
                    .execute("CREATE TABLE ids (id BIGINT); CREATE USER clerk PASSWORD 'Pa55word';"
                            + " GRANT ALTER ANY SCHEMA TO clerk");
        }
        return file;
    }

    @Test
    void committedRowsSurviveACrash() throws SQLException {
        Database file = create();
        try (Connection keepsItOpen = file.connect()) {
            keepsItOpen.createStatement().execute("SET WRITE_DELAY 600000");
            write(List.of(new Id(1), new Id(2)), Jdbc.sink(file, "ids", Id.class));
            keepsItOpen.createStatement().execute("SHUTDOWN IMMEDIATELY");
        }
        assertThat(read(Jdbc.source(file, "SELECT id FROM ids", Long.class))).containsExactly(1L, 2L);
    }

    @Test
    void userWhoCannotHurryCommitsIsRefusedUntilTheyAreNotDelayed() throws SQLException {
        Database file = create();
        Sink<Id> sink = Jdbc.sink(file.user("clerk", "Pa55word"), "ids", Id.class);
        assertThatThrownBy(() -> write(List.of(new Id(1)), sink)).hasMessageContaining("SET WRITE_DELAY 0");
        try (Connection admin = file.connect()) {
            admin.createStatement().execute("SET WRITE_DELAY 0");
            write(List.of(new Id(1)), sink);
        }
        assertThat(read(Jdbc.source(file, "SELECT id FROM ids", Long.class))).containsExactly(1L);
    }
}
