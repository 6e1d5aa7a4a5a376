package dev.penstock.servers;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** A broker with its controller, in a process of its own, run from the Kafka jars on this process's class path. */
public final class LocalKafka implements Closeable {
    /** The login of the listener that asks for one. */
    public static final String USER = "penstock";

    public static final String PASSWORD = "kafka-Pa55word";

    private static final List<String> QUICK_START = List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    private static final String CONFIG = """
            process.roles=broker,controller
            node.id=1
            controller.quorum.voters=1@127.0.0.1:%3$s
            controller.listener.names=CONTROLLER
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
            listeners=PLAINTEXT://127.0.0.1:%1$s,SASL_PLAINTEXT://127.0.0.1:%2$s,CONTROLLER://127.0.0.1:%3$s
            sasl.enabled.mechanisms=PLAIN
            listener.name.sasl_plaintext.plain.sasl.jaas.config=\\
              org.apache.kafka.common.security.plain.PlainLoginModule required user_%4$s="%5$s";
            log.dirs=data
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            transaction.state.log.num.partitions=1
            transaction.abort.timed.out.transaction.cleanup.interval.ms=500
            log.cleaner.backoff.ms=200
            log.cleaner.dedupe.buffer.size=4194304
            broker.heartbeat.interval.ms=200
            broker.session.timeout.ms=30000
            """;

    private final Home home = new Home("kafka");
    private final int[] ports = Home.freePorts(3);
    private final List<String> jvmFlags;
    private final AtomicInteger topics = new AtomicInteger();
    private final Admin admin;
    private @Nullable Process process;

    private LocalKafka(List<String> jvmFlags) throws IOException {
        this.jvmFlags = jvmFlags;
        Files.writeString(home.path.resolve("config"), CONFIG.formatted(ports[0], ports[1], ports[2], USER, PASSWORD));
        home.run(Home.java(
                QUICK_START,
                "kafka.tools.StorageTool",
                "format",
                "-c",
                "config",
                "-t",
                Uuid.randomUuid().toString()));
        this.admin = Admin.create(Map.of("bootstrap.servers", address(), "reconnect.backoff.max.ms", 100));
    }

    /** Starts a broker whose JVM is set to start quickly. It is stopped when this process exits, at the latest. */
    public static LocalKafka start() throws IOException, InterruptedException {
        return start(QUICK_START);
    }

    /** Starts a broker with these JVM flags. */
    public static LocalKafka start(List<String> jvmFlags) throws IOException, InterruptedException {
        LocalKafka kafka = new LocalKafka(jvmFlags);
        Home.closeAtExit(kafka);
        kafka.restart();
        return kafka;
    }

    /** Starts the broker again after {@link #stop}, with its data, and waits until it answers. */
    public synchronized void restart() throws IOException, InterruptedException {
        process = home.start(Home.java(jvmFlags, "kafka.Kafka", "config"));
        while (!answers()) {
            if (!process.isAlive()) {
                throw home.failure("The broker did not start");
            }
        }
    }

    private boolean answers() throws InterruptedException {
        try {
            return !admin.describeCluster(new DescribeClusterOptions().timeoutMs(1000))
                    .nodes()
                    .get()
                    .isEmpty();
        } catch (ExecutionException e) {
            return false;
        }
    }

    /** Shuts the broker down in good order. */
    public synchronized void stop() {
        if (process != null) {
            process.destroy();
            process.onExit().join();
        }
    }

    /** The address that asks for no login. */
    public String address() {
        return "127.0.0.1:" + ports[0];
    }

    /** The address that asks for {@link #USER} and {@link #PASSWORD}, by SASL's PLAIN. */
    public String loginAddress() {
        return "127.0.0.1:" + ports[1];
    }

    /** A client that lasts as long as the broker. */
    public Admin admin() {
        return admin;
    }

    /** Creates a topic under a new name, and returns that. */
    public String newTopic(int partitions, Map<String, String> config) throws ExecutionException, InterruptedException {
        String name = "topic" + topics.incrementAndGet();
        createTopic(name, partitions, config);
        return name;
    }

    /** Creates a topic, and waits until the broker leads its partitions. */
    public void createTopic(String name, int partitions, Map<String, String> config)
            throws ExecutionException, InterruptedException {
        admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(config)))
                .all()
                .get();
        // An idempotent producer never recovers if its first batch is refused and its second taken.
        for (int partition = 0; partition < partitions; partition++) {
            awaitPartition(name, partition);
        }
    }

    /** Waits until the broker leads a partition that was just created. */
    public void awaitPartition(String topic, int partition) throws ExecutionException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                admin.listOffsets(Map.of(new TopicPartition(topic, partition), OffsetSpec.latest()))
                        .all()
                        .get();
                return;
            } catch (ExecutionException e) {
                if (attempt == 500) {
                    throw e;
                }
                Thread.sleep(10);
            }
        }
    }

    /** Kills the broker and deletes its data. */
    @Override
    public synchronized void close() throws IOException {
        if (process != null) {
            admin.close(Duration.ZERO);
            process.destroyForcibly().onExit().join();
            process = null;
            home.delete();
        }
    }
}
