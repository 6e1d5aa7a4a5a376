package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class FirstUseTest {
    @TempDir
    Path directory;

    @Test
    void aFreshCopyBuildsOnceAndAgainWhenASourceChanges() throws Exception {
        Path copy = directory.resolve("a copy");
        copySources(copy);
        Shell shell = new Shell(directory).withScript(copy.resolve("penstock"));
        String count = "echo b a b | penstock example wordcount /dev/stdin";

        Result first = shell.run(count);
        assertThat(first.err()).contains("building");
        assertThat(first.out()).isEqualTo("b\t2\na\t1\n");
        assertThat(shell.run(count)).isEqualTo(new Result(0, first.out(), ""));

        Path source = copy.resolve("examples/src/main/java/dev/penstock/examples/Example.java");
        Files.writeString(source, Files.readString(source).replace("Counts the words", "Tallies the words"));
        assertThat(shell.run("penstock example").out()).contains("Tallies the words");
    }

    private static void copySources(Path copy) throws IOException {
        try (Stream<Path> files = Files.walk(Shell.REPOSITORY)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path name = Shell.REPOSITORY.relativize(file);
                if (!name.startsWith(".git") && !name.toString().contains("target/")) {
                    Files.createDirectories(copy.resolve(name).getParent());
                    Files.copy(file, copy.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
    }
}
