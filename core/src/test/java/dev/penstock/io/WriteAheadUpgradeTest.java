package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Failure;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.SinkStage;
import dev.penstock.simulation.Warnings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each test starts from a checkpoint whose output for the table "old" is written up to record 77. */
@ExtendWith(Warnings.class)
class WriteAheadUpgradeTest {
    private static final int RECORDS = 200_000;

    private final SimulatedDisk disk = new SimulatedDisk(0);
    private final Map<String, MemoryServer> tables = new HashMap<>();
    private final Set<String> dropped = new HashSet<>();

    private final class Table implements WriteAheadTarget<Long, Long>, Sink<Long> {
        private final String name;
        private final transient MemoryServer server;

        Table(String name) {
            this.name = name;
            this.server = tables.computeIfAbsent(name, unused -> new MemoryServer(10_000));
        }

        @Override
        public String name() {
            return "table";
        }

        @Override
        public Guarantee guarantee() {
            return Guarantee.EXACTLY_ONCE;
        }

        @Override
        public SinkWriter<Long> open(ConnectorContext context) {
            return new WriteAheadWriter<>(this, context);
        }

        @Override
        public Object destination() {
            return name;
        }

        @Override
        public Table restoredFor(Object destination) {
            return new Table((String) destination);
        }

        @Override
        public Long toRecord(Long item) {
            return item;
        }

        @Override
        public void encode(Long record, Long previous, Encoder out) {
            out.writeLong(record);
        }

        @Override
        public Long decode(Decoder in, Long previous) {
            return in.readLong();
        }

        @Override
        public Session<Long> connect(String writer) {
            Session<Long> session = server.connect(writer);
            return new Session<>() {
                @Override
                public Progress progress() throws Exception {
                    return session.progress();
                }

                @Override
                public void checkDestination() throws RejectedException {
                    if (dropped.contains(name)) {
                        throw new RejectedException("There is no table " + name, null);
                    }
                }

                @Override
                public void write(Marker marker, List<Long> records) throws Exception {
                    session.write(marker, records);
                }

                @Override
                public void close() {}
            };
        }
    }

    /** Returns the items of the sink's failures. */
    private List<Object> run(String table, boolean readFailures) {
        Pipeline p = Pipeline.create();
        SinkStage sink = p.readFrom(Sources.generate(RECORDS, i -> i)).writeTo(new Table(table));
        if (readFailures) {
            sink.failures().map(Failure::item).writeTo(Sinks.list("bad"));
        }
        JobConfig config = new JobConfig().setName("job").setCheckpointDirectory(Path.of("/simulated/state"));
        try (LocalHost host = new LocalHost(new EngineConfig().setThreads(1), new SeededScheduler(0, 0), disk)) {
            host.submit(p.toPlan(), config.setRestartLimit(0)).join();
            return List.copyOf(host.list("bad"));
        }
    }

    private static List<Long> numbers(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }

    @BeforeEach
    void failWithPendingOutput() {
        MemoryServer old = new Table("old").server;
        old.rejects = number -> number == 77;
        assertThatThrownBy(() -> run("old", false)).hasMessageContaining("unlucky");
        old.rejects = number -> false;
    }

    @Test
    void pendingRecordsGoWhereTheOldCodeSentThem() {
        run("new", false);
        assertThat(tables.get("old").rows).isEqualTo(numbers(0, RECORDS));
        assertThat(tables.get("new").rows).isEmpty();
    }

    @Test
    void destinationThatIsGoneRefusesTheRestoreUntilItIsBack() {
        dropped.add("old");
        assertThatThrownBy(() -> run("new", false))
                .hasMessageContainingAll((RECORDS - 77) + " records", "There is no table old", "failures()");
        dropped.clear();
        run("new", false);
        assertThat(tables.get("old").rows).isEqualTo(numbers(0, RECORDS));
    }

    @Test
    void recordsWhoseDestinationIsGoneGoToFailures() {
        dropped.add("old");
        assertThat(run("new", true)).isEqualTo(numbers(77, RECORDS));
        assertThat(tables.get("old").rows).isEqualTo(numbers(0, 77));
    }
}
