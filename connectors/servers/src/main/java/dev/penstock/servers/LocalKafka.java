package dev.penstock.servers;

import static dev.penstock.servers.KafkaNode.QUICK_START;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** A Kafka cluster on loopback, whose nodes are processes of their own. They end with this process, at the latest. */
public final class LocalKafka implements Closeable {
    /** The login of the listener that asks for one. */
    public static final String USER = "penstock";

    public static final String PASSWORD = "kafka-Pa55word";

    private static final String BROKER = """
            log.dirs=data
            default.replication.factor=%1$s
            min.insync.replicas=%2$s
            offsets.topic.replication.factor=%1$s
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=%1$s
            transaction.state.log.min.isr=%2$s
            transaction.state.log.num.partitions=1
            transaction.abort.timed.out.transaction.cleanup.interval.ms=500
            log.cleaner.backoff.ms=200
            log.cleaner.dedupe.buffer.size=4194304
            """;
    private static final String QUORUM = """
            controller.quorum.voters=100@127.0.0.1:%s
            controller.listener.names=CONTROLLER
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
            broker.heartbeat.interval.ms=200
            broker.session.timeout.ms=%s
            """;
    private static final String BROKER_AND_CONTROLLER = """
            process.roles=broker,controller
            node.id=100
            listeners=PLAINTEXT://127.0.0.1:%s,SASL_PLAINTEXT://127.0.0.1:%s,CONTROLLER://127.0.0.1:%s
            sasl.enabled.mechanisms=PLAIN
            listener.name.sasl_plaintext.plain.sasl.jaas.config=\\
              org.apache.kafka.common.security.plain.PlainLoginModule required user_%s="%s";
            """;
    private static final String CONTROLLER_ALONE = """
            process.roles=controller
            node.id=100
            listeners=CONTROLLER://127.0.0.1:%s
            log.dirs=data
            """;
    private static final String BROKER_ALONE = """
            process.roles=broker
            node.id=%s
            listeners=PLAINTEXT://127.0.0.1:%s
            """;
    private static final String ZOOKEEPER = """
            dataDir=data
            clientPortAddress=127.0.0.1
            clientPort=%s
            admin.enableServer=false
            """;
    private static final String BROKER_WITH_ZOOKEEPER = """
            listeners=PLAINTEXT://127.0.0.1:%s
            zookeeper.connect=127.0.0.1:%s
            zookeeper.connection.timeout.ms=60000
            zookeeper.session.timeout.ms=30000
            """;

    private final List<KafkaNode> brokers;

    /** The brokers, and whatever else they need. */
    private final List<KafkaNode> nodes;

    /** First the port of each broker, and then those for other uses. */
    private final int[] ports;

    private final AtomicInteger topics = new AtomicInteger();
    private final Admin admin;

    private LocalKafka(List<KafkaNode> brokers, List<KafkaNode> others, int[] ports)
            throws IOException, InterruptedException {
        this.brokers = brokers;
        this.nodes = new ArrayList<>(others);
        this.nodes.addAll(brokers);
        this.ports = ports;
        this.admin = Admin.create(Map.of("bootstrap.servers", address(), "reconnect.backoff.max.ms", 100));
        Home.closeAtExit(this);
        restart();
    }

    /** Starts one broker of the release on this process's class path. Its JVM is set to start quickly. */
    public static LocalKafka start() throws IOException, InterruptedException {
        return start(QUICK_START);
    }

    /** Starts one broker with these JVM flags. */
    public static LocalKafka start(List<String> jvmFlags) throws IOException, InterruptedException {
        int[] ports = Home.freePorts(3);
        String config = BROKER.formatted(1, 1)
                + QUORUM.formatted(ports[2], 30_000)
                + BROKER_AND_CONTROLLER.formatted(ports[0], ports[1], ports[2], USER, PASSWORD);
        return new LocalKafka(List.of(KafkaNode.formatted(Uuid.randomUuid(), jvmFlags, config)), List.of(), ports);
    }

    /** Starts the brokers 0, 1 and 2, which each hold all data, and a controller. Any two of them can go on alone. */
    public static LocalKafka startThree() throws IOException, InterruptedException {
        int[] ports = Home.freePorts(4);
        Uuid cluster = Uuid.randomUuid();
        String quorum = QUORUM.formatted(ports[3], 4000);
        List<KafkaNode> brokers = new ArrayList<>();
        for (int id = 0; id < 3; id++) {
            String config = BROKER.formatted(3, 2) + quorum + BROKER_ALONE.formatted(id, ports[id]);
            brokers.add(KafkaNode.formatted(cluster, QUICK_START, config));
        }
        KafkaNode controller = KafkaNode.formatted(cluster, QUICK_START, quorum + CONTROLLER_ALONE.formatted(ports[3]));
        return new LocalKafka(brokers, List.of(controller), ports);
    }

    /** Starts one broker of a release from 2.4 to 3.9, with ZooKeeper. */
    public static LocalKafka startOld(String release) throws IOException, InterruptedException {
        int[] ports = Home.freePorts(2);
        String jars = Releases.classPath("org.apache.kafka", "kafka_2.13", release);
        KafkaNode zooKeeper = new KafkaNode(
                Home.java(jars, QUICK_START, "org.apache.zookeeper.server.ZooKeeperServerMain", "config"),
                ZOOKEEPER.formatted(ports[1]));
        KafkaNode broker = new KafkaNode(
                Home.java(jars, QUICK_START, "kafka.Kafka", "config"),
                BROKER.formatted(1, 1) + BROKER_WITH_ZOOKEEPER.formatted(ports[0], ports[1]));
        return new LocalKafka(List.of(broker), List.of(zooKeeper), ports);
    }

    /** Starts the brokers that are down again, with their data, and waits until the cluster lists all. */
    public synchronized void restart() throws IOException, InterruptedException {
        for (KafkaNode node : nodes) {
            node.startIfDown();
        }
        while (!listsAllBrokers()) {
            for (KafkaNode node : nodes) {
                node.checkAlive();
            }
            Thread.sleep(20);
        }
    }

    private boolean listsAllBrokers() throws InterruptedException {
        try {
            DescribeClusterOptions briefly = new DescribeClusterOptions().timeoutMs(1000);
            return admin.describeCluster(briefly).nodes().get().size() == brokers.size();
        } catch (ExecutionException e) {
            return false;
        }
    }

    /** Shuts the brokers down in good order. */
    public synchronized void stop() {
        brokers.forEach(KafkaNode::stop);
    }

    /** Sends one of {@linkplain #startThree three} brokers SIGKILL. */
    public synchronized void kill(int broker) {
        brokers.get(broker).kill();
    }

    /** Where the first broker keeps its partitions. */
    public Path dataDirectory() {
        return brokers.get(0).home.path.resolve("data");
    }

    /** The brokers' addresses that ask for no login. */
    public String address() {
        return Arrays.stream(ports, 0, brokers.size())
                .mapToObj(port -> "127.0.0.1:" + port)
                .collect(Collectors.joining(","));
    }

    /** The address at which the broker of {@link #start()} asks for {@link #USER} and {@link #PASSWORD}, by SASL's PLAIN. */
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
        admin.createTopics(List.of(new NewTopic(name, partitions, (short) brokers.size()).configs(config)))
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

    /** Kills all nodes and deletes their data. */
    @Override
    public synchronized void close() throws IOException {
        admin.close(Duration.ZERO);
        for (KafkaNode node : nodes) {
            node.close();
        }
        nodes.clear();
    }
}
