package dev.penstock.servers;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** One process of a {@link LocalKafka}, with its data: a broker, a controller, both, or ZooKeeper. */
final class KafkaNode implements Closeable {
    static final List<String> QUICK_START = List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    final Home home = new Home("kafka");
    private final List<String> command;
    private @Nullable Process process;

    /** The configuration goes to the file {@code config} in the command's directory. */
    KafkaNode(List<String> command, String config) throws IOException {
        this.command = command;
        Files.writeString(home.path.resolve("config"), config);
    }

    /** A node of the release on this process's class path. */
    static KafkaNode formatted(Uuid cluster, List<String> jvmFlags, String config) throws IOException {
        KafkaNode node = new KafkaNode(Home.java(jvmFlags, "kafka.Kafka", "config"), config);
        node.home.run(
                Home.java(QUICK_START, "kafka.tools.StorageTool", "format", "-c", "config", "-t", cluster.toString()));
        return node;
    }

    void startIfDown() throws IOException {
        if (process == null) {
            process = home.start(command);
        }
    }

    void checkAlive() throws IOException {
        if (process == null || !process.isAlive()) {
            throw home.failure("Kafka did not start");
        }
    }

    void stop() {
        if (process != null) {
            process.destroy();
            process.onExit().join();
            process = null;
        }
    }

    void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            process = null;
        }
    }

    @Override
    public void close() throws IOException {
        kill();
        home.delete();
    }
}
