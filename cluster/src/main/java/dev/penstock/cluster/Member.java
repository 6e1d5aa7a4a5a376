package dev.penstock.cluster;

import com.hazelcast.cluster.InitialMembershipEvent;
import com.hazelcast.cluster.InitialMembershipListener;
import com.hazelcast.cluster.MembershipEvent;
import com.hazelcast.config.Config;
import com.hazelcast.core.HazelcastInstance;
import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.cluster.control.Call;
import dev.penstock.cluster.control.Registry;
import dev.penstock.cluster.data.DataDirectory;
import dev.penstock.cluster.data.JobFiles;
import dev.penstock.cluster.data.MemberCard;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.cluster.net.Configs;
import dev.penstock.cluster.net.Instances;
import dev.penstock.cluster.net.Secret;
import dev.penstock.cluster.net.Tls;
import dev.penstock.cluster.run.Site;
import dev.penstock.engine.embedded.ThreadScheduler;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.task.Log;
import dev.penstock.io.Disk;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.TlsConfig;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A member of a cluster, in this process. Its threads keep the process alive until it is closed. */
public final class Member implements AutoCloseable {
    /** After the loss of all members, jobs wait this long for the others to start too. */
    private static final long FIRST_TIDY_MILLIS = 4000;

    private static final long TIDY_INTERVAL_MILLIS = 2000;

    private final DataDirectory data;
    private final TlsConfig tls;
    private final MemberCard card;
    private final HazelcastInstance hazelcast;
    private final LocalHost engine;
    private final ScheduledExecutorService tidier =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "penstock-registry"));

    @SuppressWarnings("FutureReturnValueIgnored") // It is cancelled with its executor.
    private Member(MemberConfig config, MemberCard card, HazelcastInstance hazelcast, CompletableFuture<Site> site) {
        this.data = config.data;
        this.tls = config.tls;
        this.card = card;
        this.hazelcast = hazelcast;
        int threads = config.engine.getThreads();
        this.engine = new LocalHost(config.engine, new ThreadScheduler(threads), Disk.local());
        site.complete(new Site(
                hazelcast, new JobFiles(data), engine, threads, encoding -> new ClusterHost(hazelcast, encoding)));
        tidier.scheduleWithFixedDelay(this::tidy, FIRST_TIDY_MILLIS, TIDY_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /**
     * Starts a member, and returns when it has joined a cluster or started one.
     *
     * @throws IllegalArgumentException if its certificates cannot be used
     * @throws IllegalStateException if its port is busy, or a member that it should join refuses it
     */
    public static Member start(MemberConfig config) throws IOException {
        InetSocketAddress address = Addresses.toListenOn(config.address);
        Tls tls = Tls.ofMember(config.tls);
        DataDirectory data = config.data.create();
        Secret secret = Secret.readOrCreate(data.secret());
        MemberCard card = MemberCard.register(data, config.address, config.clusterName);
        Config settings = settingsOf(config, address);
        CompletableFuture<Site> site = new CompletableFuture<>();
        settings.getUserContext().put(Site.class.getName(), site);
        try {
            return new Member(
                    config,
                    card,
                    Instances.startMember(settings, secret, tls, card.token(), token -> MemberCard.exists(data, token)),
                    site);
        } catch (RuntimeException e) {
            card.remove(data);
            throw e;
        }
    }

    /** Starts a member that leaves its cluster in good order when this process is asked to end. */
    public static Member startForThisProcess(MemberConfig config) throws IOException {
        Member member = start(config);
        Runtime.getRuntime().addShutdownHook(new Thread(member::close));
        return member;
    }

    /** Prints a line with the time and the members, now and whenever one joins or leaves. */
    public void logMembersTo(PrintStream log) {
        hazelcast.getCluster().addMembershipListener(new InitialMembershipListener() {
            @Override
            public void init(InitialMembershipEvent event) {
                print(event.getMembers());
            }

            @Override
            public void memberAdded(MembershipEvent event) {
                print(event.getMembers());
            }

            @Override
            public void memberRemoved(MembershipEvent event) {
                print(event.getMembers());
            }

            private void print(Set<com.hazelcast.cluster.Member> members) {
                log.println(Instant.now() + " " + address() + " is in a cluster of " + members.size() + ": "
                        + String.join(", ", Addresses.of(members)));
            }
        });
    }

    private static Config settingsOf(MemberConfig member, InetSocketAddress address) {
        String timeoutSeconds = Long.toString(member.failureTimeoutSeconds);
        Config config = Configs.member(member.clusterName, address, List.copyOf(member.join))
                .setProperty("hazelcast.heartbeat.interval.seconds", "1")
                .setProperty("hazelcast.max.no.heartbeat.seconds", timeoutSeconds)
                .setProperty("hazelcast.mastership.claim.timeout.seconds", timeoutSeconds)
                .setProperty("hazelcast.merge.first.run.delay.seconds", "5")
                .setProperty("hazelcast.merge.next.run.delay.seconds", "5")
                .setProperty("hazelcast.graceful.shutdown.max.wait", "20")
                .setProperty("hazelcast.jet.job.results.max.size", "100");
        config.getExecutorConfig(Call.EXECUTOR).setPoolSize(64);
        // Jet's thread only moves frames, and polls for them: at Jet's own pace that takes a tenth of a core from the
        // tasks.
        config.setProperty("hazelcast.jet.idle.cooperative.min.microseconds", "500")
                .setProperty("hazelcast.jet.idle.cooperative.max.microseconds", "1000");
        config.getJetConfig().setEnabled(true).setCooperativeThreadCount(1).setScaleUpDelayMillis(2000);
        return config;
    }

    private void tidy() {
        try {
            Registry.tidy(hazelcast);
        } catch (IOException | RuntimeException e) {
            if (!tidier.isShutdown()) {
                Log.warn("The jobs in " + data.path() + " could not be checked: " + e);
            }
        }
    }

    /** The {@code host:port} that it listens on. */
    public String address() {
        return card.address();
    }

    /** How a client reaches this member's cluster. */
    public ClientConfig clientConfig() {
        return new ClientConfig()
                .addAddress(card.address())
                .setClusterName(card.clusterName())
                .setSecretFile(data.secret())
                .setTls(tls);
    }

    /** Hands its part of the maps and lists to the other members, and leaves. Jobs go on without it, from their checkpoints. */
    @Override
    public void close() {
        tidier.shutdownNow();
        hazelcast.shutdown();
        engine.close();
        try {
            card.remove(data);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
