package dev.penstock.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Runs the {@code penstock} script as a user would, in a directory of the test's own. */
final class Shell {
    static final Path REPOSITORY = Path.of("..").toAbsolutePath().normalize();

    private final Path directory;
    private final Map<String, String> environment = new HashMap<>(Map.of("JAVA_HOME", System.getProperty("java.home")));
    private Path script = REPOSITORY.resolve("penstock");

    record Result(int status, String out, String err) {}

    Shell(Path directory) {
        this.directory = directory;
    }

    Shell with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    Shell withScript(Path newScript) {
        script = newScript;
        return this;
    }

    /** Runs a line of shell in which {@code penstock} is the command. */
    Result run(String line) throws IOException, InterruptedException {
        Path out = Files.createTempFile(directory, ".out", "");
        Path err = Files.createTempFile(directory, ".err", "");
        ProcessBuilder builder = new ProcessBuilder(
                        "sh", "-c", "penstock() { \"$0\" \"$@\"; }; " + line, script.toString())
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
