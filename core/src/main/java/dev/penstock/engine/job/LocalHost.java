package dev.penstock.engine.job;

import dev.penstock.engine.spill.SpillSpace;
import dev.penstock.engine.task.Log;
import dev.penstock.engine.task.Scheduler;
import dev.penstock.io.Disk;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.plan.Host;
import dev.penstock.plan.Plan;
import java.util.ArrayList;
import java.util.List;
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
    private final List<LocalJob> jobs = new ArrayList<>();
    private final ConcurrentMap<String, ConcurrentMap<?, ?>> maps = new ConcurrentHashMap<>();
    private final ConcurrentMap<String, List<?>> lists = new ConcurrentHashMap<>();
    private boolean closed;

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
        synchronized (this) {
            if (closed) {
                throw new IllegalStateException("The engine is closed");
            }
            LocalJob namesake = namesake(jobConfig.getName());
            LocalJob job = new LocalJob(spec, new JobStats(spec.topology(), Peers.NONE));
            job.start(spec.config(), /* hasRun= */ false);
            if (namesake != null) {
                namesake.cancel();
            }
            forgetOldJobs();
            jobs.add(job);
            return job;
        }
    }

    /** The suspended job that a new one of this name takes the place of, if any. */
    private @Nullable LocalJob namesake(@Nullable String name) {
        for (LocalJob job : jobs) {
            if (job.getName().equals(name) && !job.getStatus().isTerminal()) {
                if (job.getStatus() != JobStatus.SUSPENDED && !job.awaitIfCancelled()) {
                    throw new IllegalStateException("A job named \"" + name
                            + "\" is running already. Suspend or cancel it" + " first, or give this one another name.");
                }
                return job;
            }
        }
        return null;
    }

    private void forgetOldJobs() {
        int ended = 0;
        for (int i = jobs.size() - 1; i >= 0; i--) {
            if (jobs.get(i).getStatus().isTerminal() && ++ended > ENDED_JOBS_KEPT) {
                jobs.remove(i);
            }
        }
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
