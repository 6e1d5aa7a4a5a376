package dev.penstock.kafka;

import static dev.penstock.kafka.PlainClients.numbers;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.servers.LocalKafka;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A log loses its second half and gets other records under those offsets, as when a replica that was behind takes over. */
@Tag("long")
class TruncationTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        engine.close();
    }

    /** A topic that holds the numbers from 0 to 99, and what a job has read of it. */
    private final class Log {
        final LocalKafka kafka;
        final PlainClients clients;
        final String topic;
        final KafkaSource<String> source;
        final List<String> out;
        final Path partition;
        final long keptBytes;

        Log(LocalKafka kafka, int kept) throws Exception {
            this.kafka = kafka;
            this.clients = new PlainClients(kafka.address());
            this.topic = kafka.newTopic(1, Map.of());
            this.source = Kafka.source(clients.props(Map.of("default.api.timeout.ms", 120_000)), topic, Kafka.text());
            this.out = engine.getList(topic);
            this.partition = kafka.dataDirectory().resolve(topic + "-0");
            clients.send(topic, 0, numbers(0, kept));
            this.keptBytes = Files.size(segment());
            clients.send(topic, 0, numbers(kept, 100));
        }

        Path segment() {
            return partition.resolve("0".repeat(20) + ".log");
        }

        Job read(KafkaSource<String> from) {
            Pipeline p = Pipeline.create();
            p.readFrom(from).withoutTimestamps().writeTo(Sinks.list(topic));
            return engine.newJob(p, checkpoints(directory, 50).setName(topic).setRestartLimit(1));
        }

        void readAndSuspend(KafkaSource<String> from, int total) throws Exception {
            Job job = read(from);
            await(
                    job,
                    () -> out.size() >= total && job.getMetrics().checkpoints().completed() > 0);
            job.suspend();
        }

        /** The broker rebuilds the other files of a partition if it was not shut down in good order. */
        void cut() throws IOException {
            try (FileChannel file = FileChannel.open(segment(), StandardOpenOption.WRITE);
                    Stream<Path> files = Files.list(partition)) {
                file.truncate(keptBytes);
                for (Path derived : files.filter(path -> path.toString().matches(".*(index|snapshot)"))
                        .toList()) {
                    Files.delete(derived);
                }
            }
            Files.deleteIfExists(kafka.dataDirectory().resolve(".kafka_cleanshutdown"));
        }

        void assertRefusedAndThenReadsOnFrom(int offset, List<String> before) throws Exception {
            assertFails(read(source), "from offset " + offset + " on");
            readAndSuspend(source.discardLostPositions(topic), before.size() + 80);
            assertThat(out)
                    .isEqualTo(Stream.concat(before.stream(), numbers(100, 180).stream())
                            .toList());
        }

        void assertFails(Job job, String reason) throws Exception {
            await(() -> job.getStatus() == JobStatus.FAILED);
            assertThatThrownBy(job::join).hasMessageContainingAll(topic, "truncated", reason, "discardLostPositions");
        }
    }

    /** Cuts some logs while the broker is down, and then adds the numbers from 100 to 179 to all. */
    private static void restart(LocalKafka kafka, List<Log> cut, Log intact) throws Exception {
        kafka.stop();
        for (Log log : cut) {
            log.cut();
        }
        kafka.restart();
        for (Log log : Stream.concat(cut.stream(), Stream.of(intact)).toList()) {
            kafka.awaitPartition(log.topic, 0);
            log.clients.send(log.topic, 0, numbers(100, 180));
        }
        intact.readAndSuspend(intact.source, 180);
        assertThat(intact.out).isEqualTo(numbers(0, 180));
    }

    /** A lone old broker keeps its epoch through a restart, so only the records tell, and not where the cut was. */
    @Test
    void truncationWithinOneEpochIsFoundByTheLastRecord() throws Exception {
        try (LocalKafka kafka = LocalKafka.startOld(OldestBrokerTest.RELEASE)) {
            Log cut = new Log(kafka, 50);
            cut.readAndSuspend(cut.source, 100);
            Log intact = new Log(kafka, 50);
            intact.readAndSuspend(intact.source, 100);
            restart(kafka, List.of(cut), intact);
            cut.assertRefusedAndThenReadsOnFrom(
                    0,
                    Stream.concat(numbers(0, 100).stream(), numbers(0, 50).stream())
                            .toList());
        }
    }

    @Test
    void truncationIsFoundByItsEpochWhetherTheJobRunsOrIsRestored() throws Exception {
        try (LocalKafka kafka = LocalKafka.start()) {
            assertTruncationIsFound(kafka);
        }
    }

    /** The cases share one restart of the broker. */
    private void assertTruncationIsFound(LocalKafka kafka) throws Exception {
        Log suspended = new Log(kafka, 50);
        suspended.readAndSuspend(suspended.source, 100);
        Log lastRecordOnly = new Log(kafka, 99);
        lastRecordOnly.readAndSuspend(lastRecordOnly.source, 100);
        Log nothingRead = new Log(kafka, 50);
        nothingRead.readAndSuspend(nothingRead.source.startAtLatest(), 0);
        Log intact = new Log(kafka, 50);
        intact.readAndSuspend(intact.source, 100);

        Log running = new Log(kafka, 50);
        running.readAndSuspend(running.source, 100);
        Job job = running.read(running.source);
        await(job, () -> !job.getMetrics().lags().isEmpty());

        restart(kafka, List.of(suspended, lastRecordOnly, nothingRead, running), intact);
        suspended.assertRefusedAndThenReadsOnFrom(50, numbers(0, 100));
        lastRecordOnly.assertRefusedAndThenReadsOnFrom(99, numbers(0, 100));
        nothingRead.assertRefusedAndThenReadsOnFrom(50, List.of());
        running.assertFails(job, "from offset 50 on");
        running.assertRefusedAndThenReadsOnFrom(50, numbers(0, 100));
    }
}
