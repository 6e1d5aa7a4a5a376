package dev.penstock.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Where the benchmarks keep files: all under the module's build directory. */
public final class Directories {
    static final String PROPERTY = "benchmarks.directory";

    private Directories() {}

    static Path build() {
        return Path.of(System.getProperty(PROPERTY, "target"));
    }

    /** Generated input, which is kept from run to run. */
    public static Path inputs() {
        return build().resolve("inputs");
    }

    /** Files that last for one run of the command. */
    public static Path scratch() {
        return build().resolve("scratch");
    }

    public static void emptyScratch() throws IOException {
        FileUtils.cleanDirectory(Files.createDirectories(scratch()).toFile());
    }
}
