package dev.penstock.cluster.data;

import static java.util.Objects.requireNonNull;

import dev.penstock.storage.Disk;
import dev.penstock.storage.FileKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Where things lie in a cluster's data directory. */
public record DataDirectory(Path path) {
    /** Makes the path absolute. */
    public DataDirectory {
        path = path.toAbsolutePath().normalize();
    }

    /** Creates what is missing. A directory that the user has made may be open to others, so what holds jobs' data is not. */
    public DataDirectory create() throws IOException {
        for (Path directory : List.of(path, jobs(), checkpoints(), logs())) {
            createPrivate(directory);
        }
        Disk.local().createDirectories(members());
        return this;
    }

    /** Creates a directory for its owner alone, durably, unless it exists. */
    static void createPrivate(Path directory) throws IOException {
        if (FileKind.of(directory) != FileKind.DIRECTORY) {
            Path parent = requireNonNull(directory.getParent());
            Disk.local().createDirectories(parent);
            Files.createDirectories(
                    directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            Disk.local().syncDirectory(parent);
        }
    }

    public Path secret() {
        return path.resolve("secret");
    }

    /** The default checkpoint directory of jobs. */
    public Path checkpoints() {
        return path.resolve("checkpoints");
    }

    /** The output of members that outlive the command that started them. */
    public Path logs() {
        return path.resolve("logs");
    }

    Path jobs() {
        return path.resolve("jobs");
    }

    Path members() {
        return path.resolve("members");
    }
}
