package dev.penstock.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** A command that runs none of the user's code, so that what the cluster refuses is reported by its message alone. */
interface ClusterCall extends Callable<Integer> {
    void run() throws IOException, InterruptedException;

    @Override
    default Integer call() throws IOException, InterruptedException {
        try {
            run();
            return ExitCode.OK;
        } catch (IllegalStateException | IllegalArgumentException | UncheckedIOException e) {
            System.err.println("penstock: " + e.getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    /** Applies options, and reports a value that is refused as wrong usage. */
    static void checkUsage(CommandSpec command, Runnable apply) {
        try {
            apply.run();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }
}
