package dev.penstock.jdbc;

import static dev.penstock.servers.Jobs.checkpoints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.function.Fn;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Failure;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.SinkStage;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each test starts from a checkpoint with a row that waits, since the table refused it then. */
@ParameterizedClass
@EnumSource
class UpgradeTest extends WithEngine {

    @Parameter
    TestDatabase db;

    private String table;

    record Sale(long id, long gross, long refund) {}

    /** Runs a job of two rows. One that is restored has read both, so it makes no item. */
    private <T> void run(Sink<T> sink, Fn<Long, T> item, boolean readFailures) {
        Pipeline p = Pipeline.create();
        SinkStage stage = p.readFrom(Sources.items(List.of(1L, 2L))).map(item).writeTo(sink);
        if (readFailures) {
            stage.failures().map(Failure::item).writeTo(Sinks.list("bad"));
        }
        engine.newJob(p, checkpoints(directory, 60_000).setRestartLimit(0)).join();
    }

    private <T> void restore(Sink<T> sink, boolean readFailures) {
        run(sink, id -> null, readFailures);
    }

    @BeforeEach
    void failWithPendingRow() throws SQLException {
        table = db.newTable("id BIGINT PRIMARY KEY, gross BIGINT, refund BIGINT, note VARCHAR(9)");
        db.execute("INSERT INTO " + table + " (id) VALUES (2)");
        assertThatThrownBy(() -> run(Jdbc.sink(db.database(), table, Sale.class), id -> new Sale(id, 1000, 7), false))
                .hasMessageContaining("[2, 1000, 7]");
        db.execute("DELETE FROM " + table + " WHERE id = 2");
    }

    private void assertWrittenAsMeant() throws SQLException {
        assertThat(read(Jdbc.source(db.database(), "SELECT * FROM " + table + " ORDER BY id", Sale.class)))
                .containsExactly(new Sale(1, 1000, 7), new Sale(2, 1000, 7));
    }

    @Test
    void fieldsAreReorderedAndAdded() throws SQLException {
        record Next(String note, long refund, long gross, long id) {}
        restore(Jdbc.sink(db.database(), table, Next.class), true);
        assertWrittenAsMeant();
    }

    @Test
    void statementTableAndMarkerTableChange() throws SQLException {
        String next = db.newTable("id BIGINT");
        restore(
                Jdbc.sink(db.database(), "INSERT INTO " + next + " VALUES (?)", List::of)
                        .markerTable(next + "_markers"),
                false);
        assertWrittenAsMeant();
        assertThat(db.longs("SELECT id FROM " + next)).isEmpty();
    }

    @Test
    void renamedColumnRefusesTheRestoreUntilItIsBack() throws SQLException {
        db.execute("ALTER TABLE " + table + " RENAME COLUMN refund TO returned");
        Sink<Id> next = Jdbc.sink(db.database(), table, Id.class);
        assertThatThrownBy(() -> restore(next, false))
                .hasMessageContainingAll("no longer takes", "field refund", "failures()");
        db.execute("ALTER TABLE " + table + " RENAME COLUMN returned TO refund");
        restore(next, false);
        assertWrittenAsMeant();
    }

    @Test
    void rowsForADroppedTableCanGoToFailures() throws SQLException {
        db.execute("DROP TABLE " + table);
        Sink<Id> next = Jdbc.sink(db.database(), db.newTable("id BIGINT"), Id.class);
        assertThatThrownBy(() -> restore(next, false)).hasMessageContainingAll("no longer takes", "failures()");
        restore(next, true);
        assertThat(engine.getList("bad")).containsExactly(List.of(2L, 1000L, 7L));
    }
}
