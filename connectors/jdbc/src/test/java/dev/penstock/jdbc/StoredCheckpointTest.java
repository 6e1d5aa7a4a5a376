package dev.penstock.jdbc;

import static dev.penstock.jdbc.TestDatabase.range;
import static dev.penstock.servers.Jobs.checkpoints;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every release must resume these checkpoints of {@link StoredJob}: change the code, never the fixtures. "start" has every source
 * at its start. In "pending" they are part of the way through, and all their rows wait. In "addressed" those rows also have their
 * destination.
 */
class StoredCheckpointTest extends WithEngine {
    @ParameterizedTest
    @ValueSource(strings = {"start", "pending", "addressed"})
    void resumesToEveryRowOnce(String fixture) throws IOException, SQLException {
        try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("format-1-" + fixture + ".zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = directory.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                if (!entry.isDirectory()) {
                    Files.copy(zip, file);
                }
            }
        }
        TestDatabase db = TestDatabase.POSTGRES;
        db.execute("DROP TABLE IF EXISTS stored_input, stored_output", StoredJob.INPUT, StoredJob.OUTPUT);
        AtomicLong readWhole = new AtomicLong();
        engine.newJob(
                        StoredJob.pipeline(db.database(), id -> {}, id -> readWhole.incrementAndGet()),
                        checkpoints(directory, 60_000))
                .join();

        assertThat(readWhole).hasValue(fixture.equals("start") ? StoredJob.ROWS : 0);
        List<StoredJob.Row> expected = StoredJob.SOURCES.stream()
                .sorted()
                .flatMap(source -> range(1, StoredJob.ROWS + 1).stream().map(id -> StoredJob.row(source, id)))
                .toList();
        assertThat(read(Jdbc.source(
                        db.database(), "SELECT * FROM stored_output ORDER BY source, id", StoredJob.Row.class)))
                .map(StoredCheckpointTest::asText)
                .isEqualTo(expected.stream().map(StoredCheckpointTest::asText).toList());
    }

    private static String asText(StoredJob.Row row) {
        return row.toString().replace(String.valueOf((Object) row.bytes()), Arrays.toString(row.bytes()));
    }
}
