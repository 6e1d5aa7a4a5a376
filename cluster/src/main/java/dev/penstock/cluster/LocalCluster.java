package dev.penstock.cluster;

import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.cluster.client.HostProvider;
import dev.penstock.cluster.data.DataDirectory;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.cluster.net.Instances;
import dev.penstock.cluster.net.Secret;
import dev.penstock.cluster.net.Tls;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.TlsConfig;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The members of a cluster as processes on this machine, listening on loopback. By default they end with this process,
 * and what they print is printed here.
 *
 * <pre>{@code
 * try (LocalCluster cluster = LocalCluster.builder(data).members(2).heapMegabytes(512).start();
 *         Penstock engine = Penstock.connect(cluster.clientConfig())) {
 *     engine.newJob(pipeline).join();
 * }
 * }</pre>
 */
public final class LocalCluster implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final long POLL_MILLIS = 100;

    private final MemberLauncher launcher;
    private final List<String> addresses;
    private final Map<Integer, MemberLauncher.Child> children = new TreeMap<>();

    private LocalCluster(MemberLauncher launcher, List<String> addresses) {
        this.launcher = launcher;
        this.addresses = addresses;
    }

    /** Describes a cluster with this data directory, which is created if need be. Jobs that were running there go on. */
    public static Builder builder(Path dataDirectory) {
        return new Builder(new DataDirectory(dataDirectory));
    }

    /** How to reach the cluster. */
    public ClientConfig clientConfig() {
        ClientConfig config =
                new ClientConfig().setSecretFile(launcher.data().secret()).setTls(launcher.tls());
        addresses.forEach(config::addAddress);
        return config;
    }

    /** The latest process of each member. */
    public synchronized List<ProcessHandle> processes() {
        return children.values().stream()
                .map(child -> child.process().toHandle())
                .toList();
    }

    /**
     * Starts the members whose processes have ended, and waits until all form one cluster.
     *
     * @throws IllegalStateException if a member does not start; all are then ended
     */
    public synchronized void startMissing() throws IOException, InterruptedException {
        boolean started = false;
        try {
            List<Integer> missing = IntStream.range(0, addresses.size())
                    .filter(member -> !children.containsKey(member)
                            || !children.get(member).process().isAlive())
                    .boxed()
                    .toList();
            missing.forEach(member -> Addresses.toListenOn(addresses.get(member)));
            Secret.readOrCreate(launcher.data().create().secret());
            for (int member : missing) {
                children.put(member, launcher.start(addresses.get(member), addresses));
            }
            awaitAll();
            started = true;
        } finally {
            if (!started) {
                close();
            }
        }
    }

    private void awaitAll() throws IOException, InterruptedException {
        long deadlineNanos = System.nanoTime() + START_LIMIT.toNanos();
        ClusterHost host = null;
        try {
            String state = "";
            while (System.nanoTime() < deadlineNanos) {
                for (MemberLauncher.Child child : children.values()) {
                    child.checkAlive();
                }
                try {
                    host = host != null ? host : new HostProvider().connect(clientConfig());
                    List<String> joined = host.members();
                    if (joined.containsAll(addresses)) {
                        return;
                    }
                    state = "Only " + joined + " have joined.";
                } catch (IllegalStateException e) {
                    if (Instances.isRefusal(e)) {
                        throw e;
                    }
                    state = e.getMessage();
                }
                Thread.sleep(POLL_MILLIS);
            }
            throw new IllegalStateException(
                    "The members did not form a cluster in " + START_LIMIT.toSeconds() + " s. " + state);
        } finally {
            if (host != null) {
                host.close();
            }
        }
    }

    /** Ends the members at once, and waits until they have ended and their output is printed. Jobs keep their checkpoints. */
    @Override
    public synchronized void close() {
        children.values().forEach(child -> child.process().toHandle().destroyForcibly());
        children.values().forEach(MemberLauncher.Child::awaitEnd);
    }

    /** The settings of a local cluster. */
    public static final class Builder {
        private final DataDirectory data;
        private final List<String> options = new ArrayList<>();
        private int members = 1;
        private int port;
        private Duration failureTimeout = Duration.ofSeconds(MemberConfig.DEFAULT_FAILURE_TIMEOUT_SECONDS);
        private String classPath = System.getProperty("java.class.path");
        private TlsConfig tls = new TlsConfig();
        private boolean detached;

        private Builder(DataDirectory data) {
            this.data = data;
        }

        private static int inRange(String what, long value, int min, int max) {
            if (value < min || value > max) {
                throw new IllegalArgumentException(
                        "The " + what + " must be from " + min + " to " + max + ", not " + value);
            }
            return (int) value;
        }

        /** Sets the number of members. The default is one. */
        public Builder members(int count) {
            this.members = inRange("number of members", count, 1, 256);
            return this;
        }

        /** Sets each member's greatest heap. The default is the JVM's. */
        public Builder heapMegabytes(long megabytes) {
            return jvmOptions("-Xmx" + inRange("heap of a member in MiB", megabytes, 64, Integer.MAX_VALUE) + "m");
        }

        /** Sets how many processors each member takes itself to have, which is a stage's default number of tasks there. */
        public Builder processors(int count) {
            return jvmOptions("-XX:ActiveProcessorCount=" + inRange("number of processors", count, 1, 1024));
        }

        /** Adds options for each member's JVM. */
        public Builder jvmOptions(String... jvmOptions) {
            options.addAll(List.of(jvmOptions));
            return this;
        }

        /** Sets the port of the first member; the others take the next ones. The default is any that are free. */
        public Builder port(int first) {
            this.port = inRange("port", first, 1, 65_535);
            return this;
        }

        /** See {@link MemberConfig#setFailureTimeout}. */
        public Builder failureTimeout(Duration timeout) {
            this.failureTimeout =
                    Duration.ofSeconds(new MemberConfig(data.path()).setFailureTimeout(timeout).failureTimeoutSeconds);
            return this;
        }

        /**
         * See {@link MemberConfig#setTls}. All members get the same, and so does {@link LocalCluster#clientConfig}.
         *
         * @throws IllegalArgumentException if the certificates cannot be used
         */
        public Builder tls(TlsConfig certificates) {
            Tls.ofMember(certificates);
            this.tls = certificates.copy();
            return this;
        }

        /** Sets the members' class path, which must hold Penstock. The default is this JVM's. A job ships what they lack. */
        public Builder classPath(List<Path> entries) {
            this.classPath = entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
            return this;
        }

        /** Lets the members outlive this process. Their output then goes to {@code logs} in the data directory. */
        public Builder detached() {
            this.detached = true;
            return this;
        }

        /**
         * Starts the members, and returns when all have joined.
         *
         * @throws IllegalStateException if a port is busy or a member does not start; no process is then left
         */
        public LocalCluster start() throws IOException, InterruptedException {
            inRange("last member's port", port + members - 1, 0, 65_535);
            List<String> addresses = port == 0
                    ? Addresses.freeOnLoopback(members)
                    : IntStream.range(port, port + members)
                            .mapToObj(each -> "127.0.0.1:" + each)
                            .toList();
            LocalCluster cluster = new LocalCluster(
                    new MemberLauncher(data, List.copyOf(options), classPath, failureTimeout, tls, detached),
                    addresses);
            cluster.startMissing();
            return cluster;
        }
    }
}
