package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.penstock.Penstock;
import dev.penstock.job.JobConfig;
import dev.penstock.mapreduce.MapReduceJob;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Runs a map-reduce script, with the options that a program would set in its own code. */
final class ScriptOptions {
    @Option(names = "--allow-read", paramLabel = "DIR", description = "Lets a script read the text files there.")
    @Nullable
    Path readable;

    @Option(
            names = "--checkpoints",
            paramLabel = "DIR",
            description = "Lets a script go on from where it last stopped.")
    @Nullable
    Path checkpoints;

    @Option(names = "--afresh", description = "Drops a script's checkpoint first.")
    boolean afresh;

    @Option(names = "--concurrency", paramLabel = "N", description = "The most sub-tasks that a script runs at once.")
    @Nullable
    Integer concurrency;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long a call of a script may take. Default: 600.")
    @Nullable
    Integer timeoutSeconds;

    /** Prints the script's result as JSON. */
    void run(Path file, List<String> arguments) throws BadProgramException {
        if (!arguments.isEmpty()) {
            throw new BadProgramException(
                    "a script takes no arguments: put --param K=V and other options before " + file);
        }
        MapReduceJob<?> job = load(file);
        JobConfig config = new JobConfig();
        if (checkpoints != null) {
            config.setName(file.getFileName().toString()).setCheckpointDirectory(checkpoints);
        }
        try (Penstock engine = Penstock.bootstrap()) {
            System.out.println(
                    new ObjectMapper().writeValueAsString(job.run(engine, afresh ? config.startAfresh() : config)));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private MapReduceJob<?> load(Path file) throws BadProgramException {
        try {
            MapReduceJob<?> job = MapReduceJob.script(file);
            job = readable == null ? job : job.allowRead(readable);
            job = concurrency == null ? job : job.setConcurrency(concurrency);
            return timeoutSeconds == null ? job : job.setTimeout(Duration.ofSeconds(timeoutSeconds));
        } catch (IllegalArgumentException e) {
            throw new BadProgramException(requireNonNull(e.getMessage()));
        }
    }

    /** Refuses these options for a program, which would ignore them. */
    void requireUnused(Path file) throws BadProgramException {
        if (readable != null || checkpoints != null || afresh || concurrency != null || timeoutSeconds != null) {
            throw new BadProgramException(
                    "--allow-read, --checkpoints, --afresh, --concurrency and --timeout are for .js scripts, not for "
                            + file);
        }
    }
}
