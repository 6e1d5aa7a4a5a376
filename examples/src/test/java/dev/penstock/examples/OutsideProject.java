package dev.penstock.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** A user's Maven project, which finds this build's artifacts as if they were installed, in a repository of its own. */
final class OutsideProject {
    private static final String VERSION = System.getProperty("penstock.version");
    private static final Path ROOT = Path.of("..");

    private final Path directory;
    private final Path repository;

    OutsideProject(Path directory) throws IOException {
        this.directory = directory;
        this.repository = Files.createDirectory(directory.resolve("repository"));
        Path usual = Path.of(System.getProperty("localRepository"));
        try (Stream<Path> groups = Files.list(usual)) {
            // Other makers' artifacts are shared with the usual repository, which saves fetching them again.
            for (Path group : groups.filter(group -> !group.endsWith("dev")).toList()) {
                Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
            }
        }
        installPom("parent", ROOT);
        installPom("bom", ROOT.resolve("bom"));
    }

    /** Installs the modules in these folders of the checkout. */
    void install(String... modules) throws IOException {
        for (String folder : modules) {
            Path module = ROOT.resolve(folder);
            String name = module.getFileName().toString();
            installPom(name, module);
            String jar = artifact(name, ".jar").toString();
            String classes = module.resolve("target/classes").toString();
            ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
            assertThat(tool.run(System.out, System.err, "cf", jar, "-C", classes, "."))
                    .isZero();
        }
    }

    private void installPom(String name, Path module) throws IOException {
        Files.copy(module.resolve("pom.xml"), artifact(name, ".pom"));
    }

    private Path artifact(String name, String extension) throws IOException {
        Path folder = repository.resolve("dev/penstock/penstock-" + name).resolve(VERSION);
        return Files.createDirectories(folder).resolve("penstock-" + name + "-" + VERSION + extension);
    }

    /** Copies a project here, and packages it. That uses the repository up. */
    void build(Path template, String bootVersion) throws IOException, InterruptedException {
        try (Stream<Path> files = Files.walk(template)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = directory.resolve(template.relativize(file));
                Files.createDirectories(copy.getParent());
                String text = Files.readString(file);
                Files.writeString(
                        copy, text.replace("BOOT_VERSION", bootVersion).replace("PENSTOCK_VERSION", VERSION));
            }
        }
        finish(start(List.of("mvn", "-B", "-q", "-Dmaven.repo.local=" + repository, "-Dmaven.test.skip", "package")));
        try (Stream<Path> groups = Files.list(repository)) {
            for (Path link : groups.filter(Files::isSymbolicLink).toList()) {
                Files.delete(link);
            }
        }
    }

    /** Starts this process's {@code java} in the project. */
    Process java(String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(arguments));
        return start(command);
    }

    private Process start(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("output").toFile())
                .start();
    }

    /** Waits for a process, which must succeed, and returns its output. */
    String finish(Process process) throws IOException, InterruptedException {
        try {
            int status = process.waitFor();
            assertThat(status).as("%s", output()).isZero();
            return output();
        } finally {
            process.destroyForcibly();
        }
    }

    /** What the latest process has printed. */
    String output() throws IOException {
        return Files.readString(directory.resolve("output"));
    }
}
