package dev.penstock.cli;

import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.plan.Bootstrap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "submit",
        description = "Runs a program as run does, with its jobs on a cluster, and returns once they run.",
        footer = {"%nExample:", "  penstock submit --data cluster --name clicks Clicks.java"})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class SubmitCommand implements Callable<Integer> {
    @Mixin
    ClusterOptions cluster;

    @Option(names = "--name", paramLabel = "NAME", description = "Names the program's first job.")
    @Nullable
    String name;

    @Option(names = "--wait", description = "Lets the program wait for its jobs, and run to its end.")
    boolean waits;

    @Mixin
    ProgramOptions program;

    private ClusterHost host;

    @Override
    public Integer call() throws Exception {
        ClusterCall connect = () -> host = cluster.connect();
        if (connect.call() != ExitCode.OK) {
            return ExitCode.SOFTWARE;
        }
        try (ClusterHost connected = host) {
            SubmittingHost submitting = new SubmittingHost(connected, name, waits);
            Bootstrap.set(submitting::use);
            program.run();
            if (!submitting.isUsed()) {
                throw new BadProgramException(program.file
                        + " sent nothing to the cluster. It must get its engine from Penstock.bootstrap().");
            }
            submitting.reportJobs();
            return ExitCode.OK;
        }
    }
}
