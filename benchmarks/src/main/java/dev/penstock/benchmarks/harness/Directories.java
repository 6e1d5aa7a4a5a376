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

    /** Fills a new directory. */
    public interface Filling {
        void fill(Path directory) throws IOException;
    }

    /** A directory of generated input, which is filled on first use and kept from run to run. */
    public static Path input(String name, Filling filling) throws IOException {
        Path inputs = Files.createDirectories(build().resolve("inputs"));
        Path directory = inputs.resolve(name);
        if (!Files.exists(directory)) {
            Path unfinished = Files.createTempDirectory(inputs, "unfinished");
            filling.fill(unfinished);
            Files.move(unfinished, directory);
        }
        return directory;
    }

    /** Files that last for one run of the command. */
    public static Path scratch() {
        return build().resolve("scratch");
    }

    public static void emptyScratch() throws IOException {
        FileUtils.cleanDirectory(Files.createDirectories(scratch()).toFile());
    }
}
