package dev.penstock.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArraysTest extends WithEngine {
    @SuppressWarnings("ArrayRecordComponent") // Compared field by field.
    record Lists(List<String> tags, Set<DayOfWeek> days, long[] counts, List<Instant> times, List<UUID> uuids) {}

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "H2"})
    void listsSetsAndArraysRoundTrip(TestDatabase db) throws SQLException {
        String table = db.newTable(
                "tags VARCHAR ARRAY, days VARCHAR ARRAY, counts INT ARRAY, times TIMESTAMP ARRAY, uuids UUID ARRAY");
        List<Lists> rows = List.of(
                new Lists(
                        Arrays.asList("a,b", "\"}\\", "NULL", null, ""),
                        Set.of(DayOfWeek.MONDAY),
                        new long[] {1, -2},
                        List.of(Instant.parse("2026-03-08T02:30:00.5Z")),
                        List.of(new UUID(1, 2))),
                new Lists(List.of(), Set.of(), new long[0], null, null));
        write(rows, Jdbc.sink(db.database(), table, Lists.class));
        assertThat(read(Jdbc.source(db.database(), "SELECT * FROM " + table, Lists.class)))
                .usingRecursiveComparison()
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "CONNECTOR_J", "SQLITE"})
    void databaseWithoutArraysRefusesThemAtTheStart(TestDatabase db) throws SQLException {
        record Tags(List<String> tags) {}
        String table = db.newTable("tags TEXT");
        assertThatThrownBy(() -> write(List.of(), Jdbc.sink(db.database(), table, Tags.class)))
                .hasMessageContainingAll("tags", "no arrays");
        assertThatThrownBy(() -> read(Jdbc.source(db.database(), "SELECT * FROM " + table, Tags.class)))
                .hasMessageContainingAll("tags", "no arrays");
    }
}
