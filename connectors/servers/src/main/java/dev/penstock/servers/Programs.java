package dev.penstock.servers;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the installed programs of servers. */
final class Programs {
    static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private Programs() {}

    /** Looks where Debian keeps servers, and on the path. */
    static Optional<Path> find(String name) {
        File[] postgres = requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Stream.concat(
                        Arrays.stream(postgres)
                                .sorted(Comparator.reverseOrder())
                                .map(version -> version + "/bin"),
                        Arrays.stream(
                                (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator)))
                .map(directory -> Path.of(directory, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    static String path(String name) throws IOException {
        return find(name)
                .orElseThrow(() -> new IOException(name + " is not installed"))
                .toString();
    }

    /** With {@code -Dpenstock.requireDatabases} it throws rather than say no. */
    static boolean isInstalled(String name) {
        if (find(name).isEmpty() && System.getProperty("penstock.requireDatabases") != null) {
            throw new IllegalStateException("The program " + name + " is required, but was not found");
        }
        return find(name).isPresent();
    }
}
