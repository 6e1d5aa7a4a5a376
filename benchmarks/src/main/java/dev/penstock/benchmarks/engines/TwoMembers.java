package dev.penstock.benchmarks.engines;

import static java.util.Objects.requireNonNull;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.config.Config;
import com.hazelcast.config.SerializerConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.internal.server.tcp.TcpServerConnection;
import com.hazelcast.jet.impl.util.Util;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.StreamSerializer;
import dev.penstock.Penstock;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.harness.Jvm;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.cluster.LocalCluster;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.cluster.net.Configs;
import dev.penstock.cluster.net.Instances;
import dev.penstock.function.Fn;
import dev.penstock.job.ClientConfig;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Two member processes of one engine, with this JVM as their client. They have its flags, and each a 2 GB heap and half of the cores, and end
 * when it does.
 */
public final class TwoMembers {
    private static final String CLUSTER_NAME = "benchmark";

    private static @Nullable HazelcastInstance client;

    private TwoMembers() {}

    private static List<String> memberFlags() {
        List<String> flags = new ArrayList<>(List.of("-XX:ActiveProcessorCount=" + Math.max(1, Loops.THREADS / 2)));
        flags.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        flags.removeIf(flag -> flag.contains(Jvm.TWO_MEMBERS)); // Or each member would start two more.
        flags.addAll(List.of("-Xms2g", "-Xmx2g"));
        return flags;
    }

    static Penstock startPenstock() {
        try {
            ClientConfig cluster = LocalCluster.builder(Files.createTempDirectory(Directories.scratch(), "cluster"))
                    .members(2)
                    .jvmOptions(memberFlags().toArray(String[]::new))
                    .start()
                    .clientConfig();
            client = Instances.connect(cluster, TwoMembers.class.getClassLoader());
            return Penstock.connect(cluster);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static HazelcastInstance startJet() {
        try {
            List<String> addresses = Addresses.freeOnLoopback(2);
            for (String address : addresses) {
                Jvm.start(Jvm.withAllEngines(
                        memberFlags(), TwoMembers.class, List.of(address, addresses.get(0), addresses.get(1))));
            }
            HazelcastInstance jet = HazelcastClient.newHazelcastClient(
                    Configs.client(CLUSTER_NAME, addresses).setProperty("hazelcast.logging.type", "none"));
            while (jet.getCluster().getMembers().size() < 2) {
                Thread.sleep(100);
            }
            client = jet;
            return jet;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Runs a member of native Jet. Takes its address, and then those of both. */
    public static void main(String[] args) throws IOException {
        Config config = Configs.member(CLUSTER_NAME, Addresses.toListenOn(args[0]), List.of(args[1], args[2]))
                .setProperty("hazelcast.logging.type", "none");
        config.getJetConfig().setEnabled(true);
        config.getSerializationConfig()
                .addSerializerConfig(
                        new SerializerConfig().setTypeClass(Event.class).setImplementation(new EventSerializer()));
        Hazelcast.newHazelcastInstance(config);
        System.in.transferTo(OutputStream.nullOutputStream());
        Runtime.getRuntime().halt(0);
    }

    /** Brings the members' shares of the checksum to this JVM. */
    static void fetchChecksum() {
        onEach(member -> Checksum.takeTotal()).forEach(Checksum::addTotal);
    }

    /** What members have used since they started: the bytes written to each other's sockets, and their processes' CPU time. */
    public record Usage(long bytesSent, long cpuNanos) implements Serializable {}

    /** The sum over both members, which must have started. */
    public static Usage usage() {
        return onEach(TwoMembers::usageOf).stream()
                .reduce(new Usage(0, 0), (a, b) -> new Usage(a.bytesSent + b.bytesSent, a.cpuNanos + b.cpuNanos));
    }

    /** Hazelcast's public figures for the network need its metrics, which are off. */
    private static Usage usageOf(HazelcastInstance member) {
        long bytesSent = Util.getNodeEngine(member).getNode().getServer().getConnections().stream()
                .filter(connection -> !connection.isClient())
                .mapToLong(connection ->
                        ((TcpServerConnection) connection).getChannel().bytesWritten())
                .sum();
        return new Usage(
                bytesSent,
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos());
    }

    static void setJetQueues(int size) {
        onEach(member -> member.getConfig()
                .getJetConfig()
                .getDefaultEdgeConfig()
                .setQueueSize(size)
                .getQueueSize());
    }

    /** Calls a function in each member's process. */
    private static <R> List<R> onEach(Fn<HazelcastInstance, R> function) {
        List<R> results = new ArrayList<>();
        for (Future<R> result : requireNonNull(client)
                .getExecutorService(CLUSTER_NAME)
                .submitToAllMembers(new OnMember<>(function))
                .values()) {
            results.add(((CompletableFuture<R>) result).join());
        }
        return results;
    }

    private static final class OnMember<R> implements Callable<R>, HazelcastInstanceAware, Serializable {
        private final Fn<HazelcastInstance, R> function;
        private transient @Nullable HazelcastInstance member;

        OnMember(Fn<HazelcastInstance, R> function) {
            this.function = function;
        }

        @Override
        public void setHazelcastInstance(HazelcastInstance member) {
            this.member = member;
        }

        @Override
        public R call() throws Exception {
            return function.apply(requireNonNull(member));
        }
    }

    /** All else that the jobs send between members has a serializer built into Jet. */
    private static final class EventSerializer implements StreamSerializer<Event> {
        @Override
        public int getTypeId() {
            return 1;
        }

        @Override
        public void write(ObjectDataOutput out, Event event) throws IOException {
            out.writeLong(event.timeMillis());
            out.writeLong(event.key());
            out.writeLong(event.value());
        }

        @Override
        public Event read(ObjectDataInput in) throws IOException {
            return new Event(in.readLong(), in.readLong(), in.readLong());
        }
    }
}
