package dev.penstock.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
        name = "run",
        description = {
            "Runs a .java file, a jar or a .js map-reduce script on the embedded engine.",
            "Ctrl-C suspends the jobs that take checkpoints."
        },
        footer = {
            "%nExamples:",
            "  penstock run Errors.java app.log",
            "  penstock run --ui --param region=eu clicks.jar",
            "  penstock run --param rows=100000 export.js"
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class RunCommand implements Callable<Integer> {
    @Mixin
    DashboardOptions dashboard;

    @Mixin
    ProgramOptions program;

    @Override
    public Integer call() throws Exception {
        Attendant.attend(dashboard);
        program.run();
        return ExitCode.OK;
    }
}
