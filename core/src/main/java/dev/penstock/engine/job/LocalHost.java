package dev.penstock.engine.job;

import dev.penstock.engine.memory.SpillSpace;
import dev.penstock.engine.task.Log;
import dev.penstock.engine.task.Scheduler;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.plan.Host;
import dev.penstock.plan.Plan;
import dev.penstock.storage.Disk;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** Runs jobs in this process, on whatever scheduler and disk it is given. */
public final class LocalHost implements Host {
    private static final int ENDED_JOBS_KEPT = 100;

    final EngineConfig config;
    final Scheduler scheduler;
    final Disk disk;
    final SpillSpace spill;
    private final Set<LocalJob> jobs = new LinkedHashSet<>();
    private final Map<String, LocalJob> latestByName = new ConcurrentHashMap<>();
    private final ConcurrentMap<String, ConcurrentMap<?, ?>> maps = new ConcurrentHashMap<>();
    private final ConcurrentMap<String, List<?>> lists = new ConcurrentHashMap<>();
    private boolean closed;

    /** Looking through all jobs at each submission would take quadratic time. */
    private int forgetAtSize;

    /** Creates a host, which closes the scheduler when it is closed itself. */
    public LocalHost(EngineConfig config, Scheduler scheduler, Disk disk) {
        this.config = config.copy();
        this.scheduler = scheduler;
        this.disk = disk;
        this.spill = new SpillSpace(config, disk, scheduler::randomId);
    }

    @Override
    public Job submit(Plan plan, JobConfig jobConfig) {
        JobSpec spec = JobSpec.of(plan, jobConfig.copy(), this, this, Peers.NONE, config.getThreads());
        String warning = spec.weakGuarantees();
        if (warning != null) {
            Log.warn(warning);
        }
        LocalJob job = new LocalJob(spec, new JobStats(spec.topology(), Peers.NONE));
        if (start(job, jobConfig.getName())) {
            job.await(job.attempted);
        }
        return job;
    }

    /** Returns whether the job is to take the place of another. That one stays as it is if the job is refused. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback only acts on an outcome.
    private synchronized boolean start(LocalJob job, @Nullable String name) {
        if (closed) {
            throw new IllegalStateException("The engine is closed");
        }
        LocalJob namesake = name == null ? null : namesake(name);
        job.start(/* isSubmission= */ true, /* hasRun= */ false);
        if (jobs.size() >= forgetAtSize) {
            forgetOldJobs();
        }
        jobs.add(job);
        latestByName.put(job.getName(), job);
        if (namesake != null) {
            job.accepted.thenAccept(isAccepted -> {
                if (isAccepted) {
                    namesake.cancel();
                } else {
                    latestByName.replace(job.getName(), job, namesake);
                }
            });
        }
        return namesake != null;
    }

    /** The suspended job that a new one of this name takes the place of, if any. */
    private @Nullable LocalJob namesake(String name) {
        LocalJob job = latestByName.get(name);
        if (job == null || job.getStatus().isTerminal()) {
            return null;
        }
        if (job.getStatus() != JobStatus.SUSPENDED && !job.awaitIfCancelled()) {
            throw Refusals.nameInUse(job.getName());
        }
        return job;
    }

    private void forgetOldJobs() {
        long ended = jobs.stream().filter(job -> job.getStatus().isTerminal()).count();
        for (Iterator<LocalJob> oldestFirst = jobs.iterator(); ended > ENDED_JOBS_KEPT; ) {
            LocalJob job = oldestFirst.next();
            if (job.getStatus().isTerminal()) {
                oldestFirst.remove();
                latestByName.remove(job.getName(), job);
                ended--;
            }
        }
        forgetAtSize = jobs.size() + jobs.size() / 8;
    }

    @Override
    public synchronized List<Job> jobs() {
        forgetOldJobs();
        return List.copyOf(jobs);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <K, V> ConcurrentMap<K, V> map(String name) {
        return (ConcurrentMap<K, V>) maps.computeIfAbsent(name, absent -> new ConcurrentHashMap<>());
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> List<T> list(String name) {
        return (List<T>) lists.computeIfAbsent(name, absent -> new SharedList<>());
    }

    @Override
    public void removeList(String name) {
        lists.remove(name);
    }

    @Override
    public void close() {
        List<LocalJob> open;
        synchronized (this) {
            closed = true;
            open = List.copyOf(jobs);
        }
        for (LocalJob job : open) {
            job.cancel();
        }
        for (LocalJob job : open) {
            job.awaitIfCancelled();
        }
        scheduler.close();
    }
}
