package dev.penstock.jdbc;

import dev.penstock.Penstock;
import dev.penstock.io.Sink;
import dev.penstock.io.Source;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Failure;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** An engine and a directory for each test, and the jobs that most tests run. */
abstract class WithEngine {
    final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(3));

    @TempDir
    Path directory;

    record Id(long id) {}

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    <T> List<T> read(Source<T> source) {
        return engine.collect(Pipeline.create().readFrom(source));
    }

    <T> void write(List<T> items, Sink<T> sink) {
        Pipeline p = Pipeline.create();
        p.readFrom(Sources.items(items)).writeTo(sink);
        engine.newJob(p).join();
    }

    /** Writes items, and returns what the sink's failures get. */
    <T> List<Object> rejectedOf(List<T> items, Sink<T> sink) {
        Pipeline p = Pipeline.create();
        return engine.collect(
                p.readFrom(Sources.items(items)).writeTo(sink).failures().map(Failure::item));
    }

    /** The items of a source, and "bad" for each bad record. */
    List<String> readOrBad(Source<?> source) {
        Stage<?> items = Pipeline.create().readFrom(source);
        return engine.collect(items.failures().map(failure -> "bad").merge(items.map(Object::toString)));
    }

    /** A query of a new table that holds a row for each value, in the column {@code v}. */
    static String valuesIn(TestDatabase db, String type, String... values) throws SQLException {
        String table = db.newTable("v " + type);
        db.execute("INSERT INTO " + table + " VALUES (" + String.join("), (", values) + ")");
        return "SELECT v FROM " + table;
    }
}
