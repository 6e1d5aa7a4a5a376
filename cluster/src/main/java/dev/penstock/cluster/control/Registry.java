package dev.penstock.cluster.control;

import com.hazelcast.core.HazelcastInstance;
import dev.penstock.cluster.data.JobFiles;
import dev.penstock.cluster.data.JobRecord;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.cluster.run.Carrier;
import dev.penstock.cluster.run.Leader;
import dev.penstock.cluster.run.MemberServices;
import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.job.JobShare;
import dev.penstock.engine.job.Peers;
import dev.penstock.engine.job.Refusals;
import dev.penstock.job.Job;
import dev.penstock.job.JobStatus;
import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a cluster's jobs in line with their records. Every member has one, and the oldest member's does the work. */
public final class Registry {
    private static final int ENDED_JOBS_KEPT = 100;
    private static final long POLL_MILLIS = 5;
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final MemberServices site;
    private final JobFiles files;

    private Registry(MemberServices site) {
        this.site = site;
        this.files = site.files;
    }

    static Registry of(HazelcastInstance member) {
        return (Registry) member.getUserContext()
                .computeIfAbsent(Registry.class.getName(), key -> new Registry(MemberServices.of(member)));
    }

    JobFiles files() {
        return files;
    }

    Request.MemberList members() throws IOException {
        Set<String> classPath = new HashSet<>();
        for (Path entry : ClassPath.of(Registry.class.getClassLoader())) {
            classPath.add(ClassPath.identify(entry));
        }
        return new Request.MemberList(Addresses.of(site.hazelcast.getCluster().getMembers()), classPath);
    }

    /** Refuses a job as an embedded engine would, and otherwise records and starts it. Returns a warning, or nothing. */
    String submit(JobRecord.Submission submission) throws IOException, InterruptedException {
        String warning = start(submission);
        awaitSuccession(submission.id());
        return warning;
    }

    private synchronized String start(JobRecord.Submission submission) throws IOException {
        if (files.find(submission.id()) != null) {
            return "";
        }
        List<JobRecord> jobs = files.all();
        long latestMillis =
                jobs.isEmpty() ? 0 : jobs.get(jobs.size() - 1).submission().timeMillis();
        JobRecord job = JobRecord.of(submission.at(Math.max(System.currentTimeMillis(), latestMillis + 1)));
        List<JobRecord> namesakes =
                jobs.stream().filter(other -> other.name().equals(job.name())).toList();
        String warning;
        try {
            for (JobRecord namesake : namesakes) {
                if (namesake.isActive()) {
                    throw Refusals.nameInUse(job.name());
                }
                Carrier.awaitEnd(site, namesake.id());
            }
            warning = admit(job, /* isSubmission= */ true);
        } catch (IOException | RuntimeException e) {
            files.forget(job);
            throw e;
        }
        files.create(job);
        Carrier.start(site, job);
        return warning;
    }

    /** Waits until a job has taken the place of its suspended namesake, if it has one, or has failed to start. */
    private void awaitSuccession(String id) throws IOException, InterruptedException {
        long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
        for (JobRecord predecessor : files.predecessorsOf(files.get(id))) {
            while (files.get(predecessor.id()).status() == JobStatus.SUSPENDED
                    && Set.of(JobStatus.STARTING, JobStatus.RUNNING)
                            .contains(describe(id).status())
                    && System.nanoTime() < deadlineNanos) {
                Thread.sleep(POLL_MILLIS);
            }
        }
    }

    private String admit(JobRecord job, boolean isSubmission) throws IOException {
        try (JobFiles.Loaded code = files.load(job)) {
            JobShare share = site.share(code, Peers.NONE, 1);
            share.admit(isSubmission);
            return Objects.requireNonNullElse(share.weakGuarantees(), "");
        }
    }

    List<JobRecord> jobs() throws IOException {
        List<JobRecord> jobs = new ArrayList<>();
        for (JobRecord job : files.all()) {
            jobs.add(job.isActive() || site.leaderOf(job.id()) != null ? describe(job.id()) : job);
        }
        jobs.removeAll(oldEnded(jobs));
        return jobs;
    }

    JobRecord describe(String id) throws IOException {
        Leader leader = site.leaderOf(id);
        Job running = leader == null ? null : leader.job();
        JobRecord job = files.get(id);
        if (leader != null && running != null) {
            return leader.describe(job, running);
        }
        if (job.status() != JobStatus.RUNNING) {
            return job;
        }
        return job.with(leader == null ? JobStatus.RESTARTING : leader.statusBeforeStart());
    }

    void cancel(String id) throws IOException {
        if (files.get(id).status().isTerminal()) {
            return;
        }
        site.cancelPredecessors(id);
        JobRecord job =
                files.update(id, record -> record.status().isTerminal() ? record : record.with(JobStatus.CANCELLED));
        Leader leader = site.leaderOf(id);
        if (leader != null) {
            leader.cancel();
        } else {
            site.announce(job);
        }
    }

    void suspend(String id) throws IOException, InterruptedException {
        files.checkpointsOf(files.get(id));
        for (Job running = awaitRunning(id); running != null; running = awaitRunning(id)) {
            running.suspend();
            Leader leader = site.leaderOf(id);
            if (leader != null) {
                leader.suspended(running);
            }
            Thread.sleep(POLL_MILLIS);
        }
        Carrier.awaitEnd(site, id);
    }

    synchronized void resume(String id) throws IOException {
        JobRecord job = describe(id);
        if (job.status() != JobStatus.SUSPENDED) {
            throw Refusals.notSuspended(job.name(), job.status());
        }
        if (files.all().stream()
                .anyMatch(other -> other.isActive() && other.name().equals(job.name()))) {
            throw Refusals.nameInUse(job.name());
        }
        admit(job, /* isSubmission= */ false);
        Carrier.start(
                site,
                files.update(
                        id,
                        record -> record.status() == JobStatus.SUSPENDED ? record.with(JobStatus.RESTARTING) : record));
    }

    void export(String id, Path parent) throws IOException, InterruptedException {
        JobRecord job = files.get(id);
        CheckpointDirectory source = files.checkpointsOf(job);
        Job running = awaitRunning(id);
        if (running != null) {
            running.exportCheckpoint(parent);
            return;
        }
        Carrier.awaitEnd(site, id);
        try (Closeable lock = source.lock()) {
            source.exportTo(CheckpointDirectory.of(Disk.local(), parent, job.name()));
        }
    }

    /** The job once it is supervised here, or null once it should not be running. */
    private @Nullable Job awaitRunning(String id) throws IOException, InterruptedException {
        long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
        for (JobRecord job = files.get(id); job.isActive(); job = files.get(id)) {
            Leader leader = site.leaderOf(id);
            Job running = leader == null ? null : leader.job();
            if (running != null) {
                return running;
            }
            if (System.nanoTime() > deadlineNanos) {
                throw new IllegalStateException("Job \"" + job.name() + "\" has waited " + PATIENCE.toSeconds()
                        + " s for the members to settle. Try again when it runs, or cancel it.");
            }
            Thread.sleep(POLL_MILLIS);
        }
        return null;
    }

    /**
     * On the oldest member, starts the jobs that should be running and that Jet has lost with all its members, and deletes
     * what ended jobs no longer need. Called every few seconds.
     */
    public static void tidy(HazelcastInstance member) throws IOException {
        if (member.getCluster().getMembers().iterator().next().localMember()) {
            of(member).tidy();
        }
    }

    private synchronized void tidy() throws IOException {
        List<JobRecord> jobs = files.all();
        for (JobRecord job : jobs) {
            if (job.isActive()) {
                Carrier.start(site, job);
            } else if (job.status().isTerminal() && site.leaderOf(job.id()) == null) {
                files.deleteCode(job.id());
            }
        }
        for (JobRecord job : oldEnded(jobs)) {
            files.forget(job);
        }
        files.deleteAbandonedUploads();
    }

    private static List<JobRecord> oldEnded(List<JobRecord> jobs) {
        List<JobRecord> ended = jobs.stream()
                .filter(job -> job.status().isTerminal())
                .sorted(Comparator.comparingLong(JobRecord::changedMillis))
                .toList();
        return ended.subList(0, Math.max(0, ended.size() - ENDED_JOBS_KEPT));
    }
}
