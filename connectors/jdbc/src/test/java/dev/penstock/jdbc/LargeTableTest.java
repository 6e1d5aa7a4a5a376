package dev.penstock.jdbc;

import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.Jobs.startJava;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("long")
class LargeTableTest {
    record Row(long id, Long k, String filler) {}

    /** Copies a table, in a process with a small heap. It takes checkpoints if it is given a directory. */
    public static void main(String[] args) {
        Database database = Database.at(args[0]);
        Pipeline p = Pipeline.create();
        p.readFrom(Jdbc.source(database, "SELECT * FROM " + args[1], Row.class).splitOn("k"))
                .writeTo(Jdbc.sink(database, args[2], Row.class));
        try (Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2))) {
            engine.newJob(p, args[3].isEmpty() ? new JobConfig() : checkpoints(Path.of(args[3]), 10_000))
                    .join();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "POSTGRES, false",
        "POSTGRES, true",
        "MARIADB, true",
        "CONNECTOR_J, false",
        "CONNECTOR_J, true",
        "SQLITE, true"
    })
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void tableOfTenHeapsIsCopied(TestDatabase db, boolean checkpointing, @TempDir Path directory) throws Exception {
        String columns = "id BIGINT, k BIGINT, filler TEXT";
        String from = db.newTable(columns);
        String to = db.newTable(columns);
        db.fill(from, "n, CASE WHEN n % 10 > 0 THEN ROUND(n / 3) END, CONCAT(n, '" + "x".repeat(2000) + "')", 250_000);
        Process copy = startJava(
                List.of("-Xmx48m"),
                LargeTableTest.class,
                db.url(),
                from,
                to,
                checkpointing ? directory.toString() : "");
        assertThat(copy.waitFor()).isZero();
        String digest = "SELECT CONCAT(COUNT(*), ' ', SUM(id), ' ', SUM(id * k), ' ', SUM(id * LENGTH(filler))) FROM ";
        assertThat(db.texts(digest + to)).isEqualTo(db.texts(digest + from));
        db.execute("DROP TABLE " + from, "DROP TABLE " + to);
    }
}
