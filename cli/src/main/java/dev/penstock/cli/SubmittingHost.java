package dev.penstock.cli;

import dev.penstock.io.Sink;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.plan.Host;
import dev.penstock.plan.Plan;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The engine that {@code submit} gives a program. Unless it is told to wait, it ends the process where the program joins a job. */
final class SubmittingHost implements Host {
    private final Host cluster;
    private final boolean waits;
    private final List<Job> submitted = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable String> firstName;
    private volatile boolean used;

    SubmittingHost(Host cluster, @Nullable String firstName, boolean waits) {
        this.cluster = cluster;
        this.firstName = new AtomicReference<>(firstName);
        this.waits = waits;
    }

    Host use() {
        used = true;
        return this;
    }

    boolean isUsed() {
        return used;
    }

    @Override
    public Job submit(Plan plan, JobConfig config) {
        String name = firstName.getAndSet(null);
        Job job = cluster.submit(plan, name == null ? config : config.copy().setName(name));
        submitted.add(job);
        return waits ? job : leavingAtJoin(job);
    }

    private Job leavingAtJoin(Job job) {
        return (Job) Proxy.newProxyInstance(
                Job.class.getClassLoader(), new Class<?>[] {Job.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("join")) {
                        leave();
                    }
                    try {
                        return method.invoke(job, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    /** Exits, since unwinding would run the program's clean-up, which may cancel the job. */
    private void leave() throws InterruptedException {
        reportJobs();
        System.err.println("penstock: the program was left at join(). To run the rest of it too, use --wait.");
        System.out.flush();
        System.exit(0);
    }

    /** Waits until each job runs, and says so. Throws if one has failed. */
    void reportJobs() throws InterruptedException {
        for (Job job : waits ? List.<Job>of() : submitted) {
            JobControlCommand.report(job);
        }
    }

    /** The program needs the items, so this always waits. */
    @Override
    public <T> List<T> collect(Function<Sink<T>, Plan> planTo) {
        return cluster.collect(planTo);
    }

    @Override
    public List<Job> jobs() {
        return cluster.jobs();
    }

    @Override
    public <K, V> ConcurrentMap<K, V> map(String name) {
        return cluster.map(name);
    }

    @Override
    public <T> List<T> list(String name) {
        return cluster.list(name);
    }

    @Override
    public void removeList(String name) {
        cluster.removeList(name);
    }

    /** The command closes the connection, after it has seen the jobs run. */
    @Override
    public void close() {}
}
