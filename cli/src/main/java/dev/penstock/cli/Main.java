package dev.penstock.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code penstock} command. It exits with 0 when done, 1 if the job failed and 2 on wrong usage. */
@Command(
        name = "penstock",
        description = "Runs batch and stream jobs.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Version.class,
        footer = {
            "%nExamples:",
            "  penstock example wordcount README.md",
            "  penstock run --ui Errors.java app.log",
            "  penstock cluster start --members 2 --data cluster",
            "  penstock submit --data cluster Errors.java app.log",
            "%nEach command has a --help of its own."
        },
        subcommands = {
            ExampleCommand.class,
            RunCommand.class,
            ClasspathCommand.class,
            CheckpointCommand.class,
            ClusterCommand.class,
            MemberCommand.class,
            SubmitCommand.class,
            JobsCommand.class,
            JobControlCommand.Cancel.class,
            JobControlCommand.Suspend.class,
            JobControlCommand.Resume.class,
            JobControlCommand.Restart.class,
            DashboardCommand.class,
            CompletionCommand.class,
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Prints the version.")
    boolean version;

    @Option(names = "--stack-trace", scope = ScopeType.INHERIT, description = "Shows a failure's stack trace.")
    boolean stackTrace;

    private Main() {}

    /** After success the process lives on while the program's threads do, as it would under {@code java}. */
    public static void main(String[] args) {
        StandardStreams.install();
        int status = new Main().execute(args);
        System.out.flush();
        if (status != ExitCode.OK) {
            System.exit(status);
        }
    }

    private int execute(String[] args) {
        CommandLine command = new CommandLine(this)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((e, arguments) -> wrongUsage(e))
                .setExecutionExceptionHandler((e, source, parsed) -> failed(e));
        command.getSubcommands().values().forEach(each -> each.setStopAtPositional(passesArgumentsOn(each)));
        return command.execute(args);
    }

    /** A command's {@code ARGS} belong to the program that it runs, even where they look like options. */
    private static boolean passesArgumentsOn(CommandLine command) {
        return command.getCommandSpec().positionalParameters().stream()
                .anyMatch(parameter -> parameter.paramLabel().equals("ARGS"));
    }

    private static int wrongUsage(ParameterException e) {
        String command = e.getCommandLine().getCommandSpec().qualifiedName();
        System.err.println("penstock: " + e.getMessage() + " (see " + command + " --help)");
        return ExitCode.USAGE;
    }

    private int failed(Exception e) {
        if (e instanceof BadProgramException) {
            System.err.println("penstock: " + e.getMessage());
            return ExitCode.USAGE;
        }
        Throwable failure = FailureText.unwrap(e);
        System.err.println("penstock: " + Printable.lines(FailureText.of(failure)));
        if (stackTrace) {
            failure.printStackTrace(System.err);
        }
        return ExitCode.SOFTWARE;
    }
}
