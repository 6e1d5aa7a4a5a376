package dev.penstock.cli;

import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.storage.CheckpointException;
import dev.penstock.storage.Disk;
import dev.penstock.storage.FileKind;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "checkpoint", description = "Looks into checkpoints.")
final class CheckpointCommand {
    /** A running job deletes a checkpoint's files when it has written the next. */
    private static final int MAX_ATTEMPTS = 20;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Command(description = "Checks a checkpoint's files, and shows its stages, state sizes and source positions.")
    int inspect(@Parameters(paramLabel = "DIR", description = "A checkpoint directory, or one job's.") Path directory)
            throws Exception {
        int status = ExitCode.OK;
        String separator = "";
        for (CheckpointDirectory job : jobsIn(directory)) {
            try {
                System.out.print(separator + report(job));
                separator = "\n";
            } catch (CheckpointException e) {
                System.err.println("penstock: " + e.getMessage());
                status = ExitCode.SOFTWARE;
            }
        }
        return status;
    }

    private List<CheckpointDirectory> jobsIn(Path directory) throws IOException {
        FileKind kind = FileKind.of(directory);
        if (kind != FileKind.DIRECTORY) {
            throw wrongUsage(directory + (kind == FileKind.MISSING ? ": no such directory" : " is not a directory"));
        }
        List<Path> candidates = new ArrayList<>(List.of(directory));
        Disk.local().list(directory).forEach(name -> candidates.add(directory.resolve(name)));
        List<CheckpointDirectory> jobs = new ArrayList<>();
        for (Path path : candidates) {
            CheckpointDirectory job = new CheckpointDirectory(Disk.local(), path);
            if (FileKind.of(path) == FileKind.DIRECTORY && job.lastNumber() > 0) {
                jobs.add(job);
            }
        }
        if (jobs.isEmpty()) {
            throw wrongUsage(directory + " holds no checkpoint");
        }
        return jobs;
    }

    private ParameterException wrongUsage(String message) {
        return new ParameterException(spec.subcommands().get("inspect"), message);
    }

    private static String report(CheckpointDirectory job) throws Exception {
        for (int attempt = 1; ; attempt++) {
            List<String> files = Disk.local().list(job.path());
            try {
                return CheckpointReport.of(job);
            } catch (CheckpointException | NoSuchFileException e) {
                if (files.equals(Disk.local().list(job.path()))) {
                    throw e;
                } else if (attempt == MAX_ATTEMPTS) {
                    throw new IOException(
                            "The job in " + job.path() + " replaces its checkpoints faster than they can"
                                    + " be read. Suspend it, or inspect an export.",
                            e);
                }
            }
        }
    }
}
