package dev.penstock.cli;

import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.job.Job;
import dev.penstock.job.JobStatus;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that does one thing to one job of a cluster, and prints where the job then stands. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
abstract sealed class JobControlCommand implements ClusterCall {
    private static final long POLL_MILLIS = 20;

    @Mixin
    ClusterOptions cluster;

    @Parameters(paramLabel = "JOB", description = "The job's name or id.")
    String wanted;

    abstract void apply(Job job);

    @Override
    public final void run() throws IOException, InterruptedException {
        try (ClusterHost host = cluster.connect()) {
            Job job = Optional.ofNullable(host.job(wanted))
                    .or(() -> host.jobs().stream()
                            .filter(each -> each.getId().equals(wanted))
                            .findAny())
                    .orElseThrow(() -> new IllegalArgumentException(
                            "No job has the name or id \"" + wanted + "\". penstock jobs lists them."));
            if (job.getStatus().isTerminal()) {
                throw new IllegalStateException(
                        "Job \"" + job.getName() + "\" has ended already: it is " + job.getStatus());
            }
            apply(job);
            report(job);
        }
    }

    /** Waits until a job runs or has stopped, and says which. Throws if it has failed. */
    static void report(Job job) throws InterruptedException {
        JobStatus status = job.getStatus();
        for (; status == JobStatus.STARTING || status == JobStatus.RESTARTING; status = job.getStatus()) {
            Thread.sleep(POLL_MILLIS);
        }
        if (status == JobStatus.FAILED) {
            job.join();
        }
        System.out.println("Job \"" + Printable.line(job.getName()) + "\" is " + status + ".");
    }

    @Command(name = "cancel", description = "Stops a cluster's job for good. Its last checkpoint stays.")
    static final class Cancel extends JobControlCommand {
        @Override
        void apply(Job job) {
            job.cancel();
            job.getFuture().exceptionally(cancelled -> null).join();
        }
    }

    @Command(name = "suspend", description = "Stops a cluster's job at a checkpoint.")
    static final class Suspend extends JobControlCommand {
        @Override
        void apply(Job job) {
            job.suspend();
        }
    }

    @Command(name = "resume", description = "Continues a suspended job.")
    static final class Resume extends JobControlCommand {
        @Override
        void apply(Job job) {
            job.resume();
        }
    }

    @Command(name = "restart", description = "Suspends and resumes a cluster's job.")
    static final class Restart extends JobControlCommand {
        @Override
        void apply(Job job) {
            job.restart();
        }
    }
}
