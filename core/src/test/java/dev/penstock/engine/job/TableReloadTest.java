package dev.penstock.engine.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A hash join's table and the stages that fill it start afresh together. */
class TableReloadTest {
    @TempDir
    Path directory;

    private int waitingOrders;

    /** Runs until one more order, and any that a refused run left, have been joined. Returns what they gave. */
    private List<Object> run(String tier, boolean listsCustomers, String... discarded) throws Exception {
        Path orders = Files.createDirectories(directory.resolve("orders"));
        Files.writeString(orders.resolve("log"), "order\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        waitingOrders++;
        Pipeline p = Pipeline.create();
        Stage<String> customers = p.readFrom(Sources.items(tier)).setName("customers");
        Stage<String> guests = p.readFrom(Sources.items("guest")).setName("guests");
        Stage<String> table = customers.merge(guests).distinct().setName("once");
        p.readFrom(Sources.watchFiles(orders))
                .withoutTimestamps()
                .setName("orders")
                .hashJoin(table, order -> 1, row -> 1, (order, row) -> row)
                .setName("join")
                .writeTo(Sinks.list("out"));
        if (listsCustomers) {
            customers.writeTo(Sinks.list("all")).setName("listing");
        }
        JobConfig config = new JobConfig().setName("shop").setCheckpointDirectory(directory);
        Arrays.stream(discarded).forEach(config::discardState);
        try (Penstock engine = Penstock.embedded()) {
            Job job = engine.newJob(p, config);
            while (engine.getList("out").size() < 2 * waitingOrders
                    && !job.getFuture().isDone()) {
                Thread.sleep(5);
            }
            job.suspend();
            waitingOrders = 0;
            return List.copyOf(engine.getList("out"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"customers", "guests", "once", "join"})
    @Timeout(60)
    void discardingAnyOfThemLoadsTheWholeTableAgainAndOnlyOnce(String stage) throws Exception {
        assertThat(run("basic", false)).containsExactlyInAnyOrder("basic", "guest");
        assertThat(run("gold", false, stage)).containsExactlyInAnyOrder("gold", "guest");
        assertThat(run("platinum", false)).containsExactlyInAnyOrder("gold", "guest");
    }

    @Test
    @Timeout(60)
    void aSourceThatAlsoFeedsASinkIsReadAgainOnlyIfTheUserSaysSo() throws Exception {
        run("basic", true);
        assertThatThrownBy(() -> run("gold", true, "join"))
                .hasMessageContainingAll("\"listing\"", "discardState(\"customers\")");
        assertThat(run("gold", true, "customers")).containsOnly("gold", "guest").hasSize(4);
    }
}
