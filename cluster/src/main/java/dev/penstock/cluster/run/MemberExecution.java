package dev.penstock.cluster.run;

import static java.util.Objects.requireNonNull;

import dev.penstock.cluster.data.JobFiles;
import dev.penstock.cluster.data.JobRecord;
import dev.penstock.cluster.data.JobTraces;
import dev.penstock.cluster.wire.Encoding;
import dev.penstock.engine.job.JobShare;
import dev.penstock.engine.job.Peers;
import dev.penstock.engine.task.Log;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One member's part in one execution of a job's carrier, which lasts until the job stops or the members change. */
final class MemberExecution {
    /** User code that ignores interrupts must not keep the job from starting again elsewhere. */
    private static final long CLOSE_LIMIT_SECONDS = 20;

    private static final long MIN_PACE_INTERVAL_MILLIS = 10;
    private static final long MAX_PACE_INTERVAL_MILLIS = 160;

    final MemberServices site;
    final Place place;
    final Frames frames;
    final JobTraces.Presence presence;
    private final long key;
    private final Role role;
    private final ScheduledThreadPoolExecutor thread;
    private final AtomicBoolean closed = new AtomicBoolean();
    private boolean started;
    private volatile boolean over;
    private volatile @Nullable RuntimeException carrierFailure;
    private volatile JobFiles.@Nullable Loaded code;
    private @Nullable JobShare share;
    private volatile Encoding encoding = Encoding.INTERNAL;

    /**
     * A member's place in an execution.
     *
     * @param partitions for each member a partition that it owns
     * @param threads the supervising member's number of threads, which sets the parallelism on all
     */
    record Place(String id, int member, List<Integer> partitions, int threads) implements Serializable {}

    /** Work for the run's thread. */
    interface Action {
        void run() throws IOException;
    }

    MemberExecution(MemberServices site, long key, Place place) {
        this.site = site;
        this.key = key;
        this.place = place;
        this.presence = site.files
                .tracesOf(place.id)
                .presenceOf(site.hazelcast.getCluster().getLocalMember().getUuid(), key);
        this.thread = new ScheduledThreadPoolExecutor(
                1, task -> new Thread(task, "penstock-run-" + place.id), new ThreadPoolExecutor.DiscardPolicy());
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        this.frames = new Frames(place.partitions, frame -> execute(() -> handle(frame)), () -> over = true);
        this.role = place.member == 0 ? new Leader(this) : new Follower(this);
    }

    /** Begins the role, unless that is done. It comes before any message, which may hold the job's classes. */
    synchronized void start() {
        if (!started) {
            started = true;
            execute(() -> {
                presence.begin(site.address());
                role.begin();
            });
        }
    }

    /** Loads the job's code, and plans it. */
    JobShare load(JobRecord job, Peers peers) throws IOException {
        code = site.files.load(job);
        encoding = new Encoding(code.classes(), code.config());
        Thread.currentThread().setContextClassLoader(code.classes());
        share = site.share(code, peers, place.threads);
        if (share.needsPace() && peers.count() > 1) {
            keepPace(share, null, MIN_PACE_INTERVAL_MILLIS);
        }
        return share;
    }

    /** Tells the others this member's pace, often while it changes. One that was not ready for it hears it again. */
    private void keepPace(JobShare own, JobShare.@Nullable Pace last, long lastDelayMillis) {
        JobShare.Pace pace = own.pace();
        sendToOthers(encoding.encode(new Message.Progress(pace)));
        long delayMillis =
                pace.equals(last) ? Math.min(MAX_PACE_INTERVAL_MILLIS, 2 * lastDelayMillis) : MIN_PACE_INTERVAL_MILLIS;
        schedule(delayMillis, () -> keepPace(own, pace, delayMillis));
    }

    /** The job's code, once it is loaded. */
    JobFiles.Loaded code() {
        return requireNonNull(code);
    }

    Encoding encoding() {
        return encoding;
    }

    private void handle(byte[] frame) throws IOException {
        if (share == null) {
            return; // The job had stopped before it came to run here.
        }
        Message message = encoding.decode(frame, Frames.HEADER_BYTES, Message.class);
        if (message instanceof Message.Progress progress) {
            share.hear(progress.pace());
        } else {
            role.handle(message);
        }
    }

    void send(int member, Message message) {
        frames.sendMessage(member, encoding.encode(message));
    }

    void sendToOthers(byte[] message) {
        for (int member = 0; member < place.partitions.size(); member++) {
            if (member != place.member) {
                frames.sendMessage(member, message);
            }
        }
    }

    /** Runs an action on the run's thread, unless the run is closed by then. What it throws fails the job. */
    void execute(Action action) {
        schedule(0, action);
    }

    /** As {@link #execute}, after a delay. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task handles its own failure.
    void schedule(long delayMillis, Action action) {
        thread.schedule(
                () -> {
                    try {
                        if (!closed.get()) {
                            action.run();
                        }
                    } catch (Throwable e) {
                        fail(e);
                    }
                },
                delayMillis,
                TimeUnit.MILLISECONDS);
    }

    /** If not even the failure can be recorded, the job still counts as active, and gets a new carrier. */
    private void fail(Throwable cause) {
        String message = "The job could not run on the member at "
                + site.address() + ": "
                + (cause instanceof IllegalArgumentException || cause instanceof IllegalStateException
                        ? cause.getMessage()
                        : cause);
        Log.warn(message);
        failCarrier(new IllegalStateException(message));
        try {
            site.announce(site.files.update(place.id, job -> job.isActive() ? job.failed(message, cause) : job));
        } catch (IOException e) {
            Log.warn("The failure of job " + place.id + " could not be recorded: " + e);
        }
    }

    /** Has Jet end this execution of the carrier on all members. */
    void failCarrier(RuntimeException cause) {
        carrierFailure = cause;
    }

    /** Lets the carrier complete on all members, after the frames that were sent so far. */
    void end() {
        for (int member = 1; member < place.partitions.size(); member++) {
            frames.send(member, Frames.END, 0, 0, new byte[Frames.HEADER_BYTES]);
        }
        over = true;
    }

    /** For Jet's thread: whether the carrier may complete. */
    boolean isOver() {
        RuntimeException failure = carrierFailure;
        if (failure != null) {
            throw failure;
        }
        return over;
    }

    /** A member that is going down under the job leaves its sign, so that it counts as lost. */
    private void endPresence() {
        try {
            if (site.hazelcast.getLifecycleService().isRunning()) {
                presence.end();
            }
        } catch (IOException e) {
            Log.warn("The end of job " + place.id + " on this member could not be noted: " + e);
        }
    }

    /** Stops whatever still runs here, and releases the job's classes. */
    void close() throws InterruptedException {
        if (closed.getAndSet(true)) {
            return;
        }
        try {
            CompletableFuture.completedFuture(role)
                    .thenComposeAsync(Role::abandon, thread)
                    .get(CLOSE_LIMIT_SECONDS, TimeUnit.SECONDS);
            if (code != null) {
                code.close();
            }
        } catch (ExecutionException | TimeoutException | IOException e) {
            Log.warn("Job " + place.id + " did not stop cleanly on this member: " + e);
        } finally {
            endPresence();
            thread.shutdown();
            site.runs.remove(key);
        }
    }
}
