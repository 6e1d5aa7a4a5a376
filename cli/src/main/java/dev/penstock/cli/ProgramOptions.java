package dev.penstock.cli;

import dev.penstock.job.JobConfig;
import dev.penstock.storage.FileKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The program that {@code run} and {@code submit} run, and what it is given. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ProgramOptions {
    @Option(names = "--param", paramLabel = "K=V", description = "A default parameter of the program's jobs.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Mixin
    ScriptOptions script;

    @Parameters(index = "0", paramLabel = "FILE", description = "The program.")
    Path file;

    @Parameters(index = "1..*", paramLabel = "ARGS", description = "The arguments of its main method.")
    List<String> arguments = new ArrayList<>();

    void run() throws Exception {
        parameters.forEach((key, value) -> System.setProperty(JobConfig.PARAMETER_PREFIX + key, value));
        if (file.toString().endsWith(".js") && FileKind.of(file) == FileKind.REGULAR_FILE) {
            script.run(file, arguments);
        } else {
            Program program = Program.load(file);
            script.requireUnused(file);
            program.run(arguments);
        }
    }
}
