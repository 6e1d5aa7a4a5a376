package dev.penstock.cluster.data;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Where things lie in a cluster's data directory. */
public record DataDirectory(Path path) {
    /** Makes the path absolute. */
    public DataDirectory {
        path = path.toAbsolutePath().normalize();
    }

    /** Creates the directory if need be, for its owner alone, since whoever can write there can run code. */
    public DataDirectory create() throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectories(requireNonNull(path.getParent()));
            Files.createDirectories(
                    path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        Disk.local().createDirectories(jobs());
        Disk.local().createDirectories(members());
        return this;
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
