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
import dev.penstock.cluster.data.JobClasses;
import dev.penstock.cluster.data.JobFiles;
import dev.penstock.cluster.data.MemberCard;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.cluster.net.Configs;
import dev.penstock.cluster.net.Instances;
import dev.penstock.cluster.net.Secret;
import dev.penstock.cluster.net.Tls;
import dev.penstock.cluster.run.MemberServices;
import dev.penstock.engine.embedded.ThreadScheduler;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.task.Log;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.TlsConfig;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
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
    private static final long PULSE_MILLIS = 1000;

    /** How long the process may take to end, after a job has called System.exit and otherwise. */
    private static final Duration EXIT_LIMIT = Duration.ofSeconds(2);

    private static final Duration LEAVE_LIMIT = Duration.ofSeconds(25);

    private final DataDirectory data;
    private final TlsConfig tls;
    private final MemberCard card;
    private final HazelcastInstance hazelcast;
    private final LocalHost engine;
    private final MemberServices site;
    private final boolean ownsProcess;
    private final Thread shutdownHook = new Thread(this::onProcessEnd, "penstock-exit");
    private final ScheduledExecutorService chores =
            Executors.newScheduledThreadPool(3, task -> new Thread(task, "penstock-chores"));

    private Member(MemberConfig config, MemberCard card, HazelcastInstance hazelcast, boolean ownsProcess) {
        this.ownsProcess = ownsProcess;
        this.data = config.data;
        this.tls = config.tls;
        this.card = card;
        this.hazelcast = hazelcast;
        int threads = config.engine.getThreads();
        this.engine = new LocalHost(config.engine, new ThreadScheduler(threads), Disk.local());
        this.site = new MemberServices(
                hazelcast, new JobFiles(data), engine, threads, encoding -> new ClusterHost(hazelcast, encoding));
        Runtime.getRuntime().addShutdownHook(shutdownHook);
        repeat(() -> Registry.tidy(hazelcast), FIRST_TIDY_MILLIS, TIDY_INTERVAL_MILLIS);
        repeat(site::leaveTraces, PULSE_MILLIS, PULSE_MILLIS);
        if (ownsProcess) {
            repeat(this::endIfDroppedOut, PULSE_MILLIS, PULSE_MILLIS);
        }
    }

    /**
     * Starts a member, and returns when it has joined a cluster or started one.
     *
     * @throws IllegalArgumentException if its certificates cannot be used
     * @throws IllegalStateException if its port is busy, or a member that it should join refuses it
     */
    public static Member start(MemberConfig config) throws IOException {
        return start(config, /* ownsProcess= */ false);
    }

    private static Member start(MemberConfig config, boolean ownsProcess) throws IOException {
        InetSocketAddress address = Addresses.toListenOn(config.address);
        Tls tls = Tls.ofMember(config.tls);
        DataDirectory data = config.data.create();
        Secret secret = Secret.readOrCreate(data.secret());
        MemberCard card = MemberCard.register(data, config.address, config.clusterName);
        Config settings = settingsOf(config, address);
        CompletableFuture<MemberServices> site = new CompletableFuture<>();
        settings.getUserContext().put(MemberServices.class.getName(), site);
        try {
            Member member = new Member(
                    config,
                    card,
                    Instances.startMember(settings, secret, tls, card.token(), token -> MemberCard.exists(data, token)),
                    ownsProcess);
            site.complete(member.site);
            return member;
        } catch (RuntimeException e) {
            card.remove(data);
            throw e;
        }
    }

    /**
     * Starts a member that leaves its cluster in good order when this process is asked to end, and that ends the process
     * if it cannot go on.
     */
    public static Member startForThisProcess(MemberConfig config) throws IOException {
        return start(config, /* ownsProcess= */ true);
    }

    /** A job that has called System.exit can never be stopped, so the member does not wait for that, and just dies. */
    private void onProcessEnd() {
        List<ExitCall> calls = ExitCall.all();
        boolean isJobsDoing = false;
        for (ExitCall call : calls) {
            JobClasses job = JobClasses.behind(call.thread(), call.stack());
            if (job != null) {
                isJobsDoing = true;
                doChore(() -> System.err.println(job.noteExit(address(), call.stack())));
            }
        }
        if (ownsProcess) {
            haltAfter(isJobsDoing ? EXIT_LIMIT : LEAVE_LIMIT);
            if (!isJobsDoing) {
                stop(/* isAsked= */ calls.isEmpty());
            }
        }
    }

    /** Neither a job's own shutdown hook nor a function that never returns may keep the process half alive. */
    private static void haltAfter(Duration limit) {
        CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> Runtime.getRuntime().halt(1));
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

    private interface Chore {
        void run() throws IOException;
    }

    /** Hazelcast shuts itself down when the heap is full. The process must then end, so that it can be started again. */
    private void endIfDroppedOut() {
        if (!hazelcast.getLifecycleService().isRunning() && !chores.isShutdown()) {
            try {
                Log.warn("The member at " + address() + " has dropped out of its cluster, so its process ends.");
            } finally {
                Runtime.getRuntime().halt(1);
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It is cancelled with its executor.
    private void repeat(Chore chore, long firstMillis, long intervalMillis) {
        chores.scheduleWithFixedDelay(() -> doChore(chore), firstMillis, intervalMillis, TimeUnit.MILLISECONDS);
    }

    private void doChore(Chore chore) {
        try {
            chore.run();
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (!chores.isShutdown()) {
                Log.warn("The jobs in " + data.path() + " could not be looked after: " + e);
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
        stop(/* isAsked= */ true);
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException e) {
            // The process is ending already.
        }
    }

    private void stop(boolean isAsked) {
        if (isAsked) {
            doChore(site::leave);
        }
        chores.shutdownNow();
        hazelcast.shutdown();
        engine.close();
        try {
            card.remove(data);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
