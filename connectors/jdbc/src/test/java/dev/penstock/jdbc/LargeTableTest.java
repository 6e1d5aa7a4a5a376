package dev.penstock.jdbc;

import static dev.penstock.jdbc.TestDatabase.URL;
import static dev.penstock.jdbc.TestDatabase.assumePostgres;
import static dev.penstock.jdbc.TestDatabase.execute;
import static dev.penstock.jdbc.TestDatabase.fill;
import static dev.penstock.jdbc.TestDatabase.newTable;
import static dev.penstock.jdbc.TestDatabase.texts;
import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.Jobs.startJava;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    @ValueSource(booleans = {false, true})
    void tableOfTenHeapsIsCopied(boolean checkpointing, @TempDir Path directory) throws Exception {
        assumePostgres();
        String columns = "id BIGINT, k BIGINT, filler TEXT";
        String from = newTable(columns);
        String to = newTable(columns);
        fill(from, "n, CASE WHEN n % 10 > 0 THEN n / 3 END, repeat(md5(n::text), 16)", 1_000_000);
        Process copy = startJava(
                List.of("-Xmx48m"), LargeTableTest.class, URL, from, to, checkpointing ? directory.toString() : "");
        assertThat(copy.waitFor()).isZero();
        String digest = "SELECT count(*) || ' ' || sum(hashtext(t::text)) FROM %s t";
        assertThat(texts(digest.replace("%s", to))).isEqualTo(texts(digest.replace("%s", from)));
        execute("DROP TABLE " + from + ", " + to);
    }
}
