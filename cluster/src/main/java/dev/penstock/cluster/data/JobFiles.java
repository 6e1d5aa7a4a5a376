package dev.penstock.cluster.data;

import dev.penstock.cluster.net.Release;
import dev.penstock.cluster.wire.JobCode;
import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.task.Log;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.plan.Plan;
import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The files of all jobs. Each has a directory with its record and, until it ends, its plan and jars. */
public final class JobFiles {
    /** The part of a job's code that is its plan. Its jars are the parts from 0. */
    public static final int PLAN = -1;

    private static final String RECORD = "record";
    private static final Duration ABANDONED_UPLOAD_AGE = Duration.ofHours(1);

    private final DataDirectory data;
    private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

    /** A job's code with a class loader of its own, to be closed. */
    public record Loaded(Plan plan, JobConfig config, URLClassLoader classes) implements Closeable {
        @Override
        public void close() throws IOException {
            classes.close();
        }
    }

    public JobFiles(DataDirectory data) {
        this.data = data;
    }

    private Path directoryOf(String id) {
        if (!id.matches("[0-9a-f]{16}")) {
            throw new IllegalArgumentException("\"" + id + "\" is not the id of a job");
        }
        return data.jobs().resolve(id);
    }

    private Path partOf(String id, int part) {
        return directoryOf(id).resolve(part == PLAN ? "plan" : part + ".jar");
    }

    /** Writes a piece of a job's plan or of one of its jars, durably. They may hold passwords, so no other user can read them. */
    public void write(String id, int part, long offset, byte[] bytes) throws IOException {
        DataDirectory.createPrivate(directoryOf(id));
        try (FileChannel file =
                FileChannel.open(partOf(id, part), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            ByteBuffer piece = ByteBuffer.wrap(bytes);
            while (piece.hasRemaining()) {
                file.write(piece, offset + piece.position());
            }
            file.force(false);
        }
    }

    /** Reads a job's code, and gives it the name and checkpoint directory that it has on the cluster. */
    public Loaded load(JobRecord job) throws IOException {
        JobRecord.Submission submission = job.submission();
        if (!submission.release().equals(Release.VERSION)) {
            throw new IllegalStateException("Job \"" + job.name() + "\" was submitted to Penstock "
                    + submission.release() + ", and this is " + Release.VERSION
                    + ". Submit it again under its name, and it goes on from its checkpoint.");
        }
        JobRecord.Cause exit = tracesOf(job.id()).exit();
        if (exit != null) {
            throw new IllegalStateException(exit.message());
        }
        URL[] jars = new URL[submission.jars()];
        for (int part = 0; part < jars.length; part++) {
            jars[part] = partOf(job.id(), part).toUri().toURL();
        }
        URLClassLoader classes = new JobClasses(jars, job.name(), tracesOf(job.id()));
        try {
            JobCode code = JobCode.fromBytes(Files.readAllBytes(partOf(job.id(), PLAN)), classes);
            code.config().setName(job.name());
            if (submission.checkpointing()) {
                code.config().setCheckpointDirectory(checkpointParentOf(job));
            }
            return new Loaded(code.plan(), code.config(), classes);
        } catch (IOException | RuntimeException e) {
            classes.close();
            throw e;
        }
    }

    /**
     * Where a job's checkpoints are.
     *
     * @throws IllegalStateException if it takes none
     */
    public CheckpointDirectory checkpointsOf(JobRecord job) {
        if (!job.submission().checkpointing()) {
            throw new IllegalStateException(
                    "Job \"" + job.name()
                            + "\" takes no checkpoints, so it has nothing to come back to. Leave out JobConfig.withoutCheckpoints.");
        }
        return CheckpointDirectory.of(Disk.local(), checkpointParentOf(job), job.name());
    }

    private Path checkpointParentOf(JobRecord job) {
        String own = job.submission().checkpointDirectory();
        return own == null ? data.checkpoints() : Path.of(own);
    }

    public JobTraces tracesOf(String id) {
        return new JobTraces(directoryOf(id));
    }

    /** The record of a job, or null if there is none. */
    public @Nullable JobRecord find(String id) throws IOException {
        JobRecord job = RecordFile.read(directoryOf(id).resolve(RECORD), JobRecord.class);
        if (job == null || job.status() != JobStatus.RUNNING) {
            return job;
        }
        JobTraces.Standing standing = tracesOf(id).standing();
        return standing == null ? job : job.with(standing.metrics());
    }

    /** The record of a job. */
    public JobRecord get(String id) throws IOException {
        JobRecord job = find(id);
        if (job == null) {
            throw new IllegalStateException("The cluster no longer knows job " + id + ", which ended long ago");
        }
        return job;
    }

    /** Writes the first record of a job whose code is here. */
    public void create(JobRecord job) throws IOException {
        RecordFile.write(directoryOf(job.id()).resolve(RECORD), job);
    }

    /** Changes a record, and returns the new one. */
    public synchronized JobRecord update(String id, UnaryOperator<JobRecord> change) throws IOException {
        JobRecord job = change.apply(get(id));
        RecordFile.write(directoryOf(id).resolve(RECORD), job);
        return job;
    }

    /** All records, oldest first. One that cannot be read is warned of, and does not hold up the other jobs. */
    public List<JobRecord> all() throws IOException {
        List<JobRecord> jobs = new ArrayList<>();
        for (String id : Disk.local().list(data.jobs())) {
            try {
                Optional.ofNullable(find(id)).ifPresent(jobs::add);
            } catch (IOException | IllegalArgumentException e) {
                if (warnedOf.add(id)) {
                    Log.warn("Job " + id + " is left alone: " + e.getMessage());
                }
            }
        }
        jobs.sort(Comparator.comparingLong(job -> job.submission().timeMillis()));
        return jobs;
    }

    /** The suspended jobs whose place a later one of their name is to take. */
    public List<JobRecord> predecessorsOf(JobRecord job) throws IOException {
        if (job.submission().givenName() == null) {
            return List.of();
        }
        return all().stream()
                .filter(other -> other.status() == JobStatus.SUSPENDED
                        && other.name().equals(job.name())
                        && other.submission().timeMillis() < job.submission().timeMillis())
                .toList();
    }

    /** Deletes the plan and jars of a job. */
    public void deleteCode(String id) throws IOException {
        for (String name : Disk.local().list(directoryOf(id))) {
            if (name.equals("plan") || name.endsWith(".jar")) {
                Files.deleteIfExists(directoryOf(id).resolve(name));
            }
        }
    }

    /** Deletes all files of a job, with its checkpoint if it has no name to be resumed by. */
    public void forget(JobRecord job) throws IOException {
        if (job.submission().givenName() == null && job.submission().checkpointing()) {
            deleteFlat(checkpointsOf(job).path());
        }
        deleteFlat(directoryOf(job.id()));
    }

    /** Deletes code that a client sent long ago and never submitted. */
    public void deleteAbandonedUploads() throws IOException {
        Instant limit = Instant.now().minus(ABANDONED_UPLOAD_AGE);
        for (String id : Disk.local().list(data.jobs())) {
            Path directory = data.jobs().resolve(id);
            if (Files.exists(directory.resolve("plan"))
                    && Files.notExists(directory.resolve(RECORD))
                    && Files.getLastModifiedTime(directory).toInstant().isBefore(limit)) {
                deleteFlat(directory);
            }
        }
    }

    private static void deleteFlat(Path directory) throws IOException {
        for (String name : Disk.local().list(directory)) {
            Files.deleteIfExists(directory.resolve(name));
        }
        Files.deleteIfExists(directory);
    }
}
