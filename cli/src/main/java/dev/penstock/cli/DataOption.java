package dev.penstock.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The data directory, for a command that starts or stops members. */
@SuppressWarnings("NullAway.Init") // Picocli sets the field.
final class DataOption {
    @Option(
            names = "--data",
            required = true,
            paramLabel = "DIR",
            description = "The directory that all members share, with the secret, jobs and checkpoints.")
    Path path;
}
