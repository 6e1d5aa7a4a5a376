package dev.penstock.jdbc;

import static dev.penstock.jdbc.TestDatabase.POSTGRES;
import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.LocalPostgres.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.Penstock;
import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.servers.Transcript;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordTest {
    private final Penstock engine = Penstock.embedded();
    private final Transcript transcript = new Transcript();

    @AfterEach
    void close() {
        engine.close();
        transcript.close();
    }

    @Test
    void passwordIsInNoLogPlanMetricOrCheckpoint(@TempDir Path directory) throws Exception {
        assertThat(POSTGRES.url()).contains(PASSWORD);
        String from = POSTGRES.newTable("id BIGINT");
        POSTGRES.fill(from, "n", 100);
        String to = POSTGRES.newTable("id BIGINT CHECK (id <> 50)");
        Pipeline p = Pipeline.create();
        p.readFrom(Jdbc.source(POSTGRES.database(), "SELECT id FROM " + from, Long.class)
                        .splitOn("id"))
                .writeTo(Jdbc.sink(POSTGRES.database(), "INSERT INTO " + to + " VALUES (?)", List::of));
        Job job = engine.newJob(p, checkpoints(directory, 10).setRestartLimit(1));
        transcript.add(catchThrowable(job::join));
        transcript.add(p, job, directory);
        assertThat(transcript.text() + POSTGRES.database())
                .contains("goes back to its last checkpoint", "jdbcSource", "LoggedOutput")
                .doesNotContain(PASSWORD);
    }

    private String failureOf(Database database) {
        Stage<Long> rows = Pipeline.create().readFrom(Jdbc.source(database, "SELECT 1", Long.class));
        transcript.add(catchThrowable(() -> engine.collect(rows)));
        return transcript.text();
    }

    @Test
    void wrongPasswordIsAnErrorThatDoesNotShowIt() {
        assertThat(failureOf(Database.at(POSTGRES.url().replace(PASSWORD, "Wr0ngSecret"))))
                .containsPattern("(?s)Cannot connect to jdbc:.*password")
                .doesNotContain("Wr0ngSecret");
    }

    @Test
    void unreachableServerIsNamed() throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String url = "jdbc:postgresql://127.0.0.1:" + notListening.getLocalPort() + "/shop";
            assertThat(failureOf(Database.at(url).user("me", "T0pSecret")))
                    .contains("Cannot connect to " + url, "refused")
                    .doesNotContain("T0pSecret");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:unknown://host/db?user=me&password=T0pSecret&x=1",
                "jdbc:unknown://me:T0pSecret@host/db",
                "jdbc:unknown:thin:me/T0pSecret@host:1521/db",
                "jdbc:unknown://host;user=me;Pwd={T0p;Secret}",
                "jdbc:postgresql://host/too/many/slashes?password=T0pSecret",
                "jdbc:postgresql://host:port/db?user=me&password=T0pSecret",
                "jdbc:mariadb://127.0.0.1:port/db?user=me&password=T0pSecret",
                "jdbc:mysql://me:T0pSecret@127.0.0.1:port/db",
                "jdbc:h2:relative;PASSWORD=T0pSecret"
            })
    void urlThatNoDriverCanUseIsShownWithoutItsPassword(String url) {
        assertThat(failureOf(Database.at(url)))
                .contains("Cannot connect to jdbc:")
                .doesNotContain("T0p", "Secret}");
    }
}
