package dev.penstock.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Unpacks the archive that the build has just made, and uses it as it comes. */
@Timeout(120)
class ArchiveIT {
    private static final String VERSION = System.getProperty("penstock.version");

    @TempDir
    static Path directory;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        Path archive = Path.of("target", "penstock-" + VERSION + ".tar.gz").toAbsolutePath();
        Files.createSymbolicLink(directory.resolve("archive.tar.gz"), archive);
        shell("mkdir 'my tools' && tar xzf archive.tar.gz -C 'my tools'");
        home = directory.resolve("my tools/penstock-" + VERSION);
        Files.createSymbolicLink(directory.resolve("penstock"), home.resolve("bin/penstock"));
    }

    @Test
    void hasTheVersionOfItsBuild() throws Exception {
        assertThat(shell("./penstock --version")).isEqualTo("penstock " + VERSION + "\n");
    }

    @Test
    void countsWordsThroughALink() throws Exception {
        assertThat(shell("echo b a b | ./penstock example wordcount /dev/stdin"))
                .isEqualTo("b\t2\na\t1\n");
    }

    @Test
    void runsASourceFileAndLendsItsClassPath() throws Exception {
        Files.writeString(directory.resolve("Sum.java"), """
                import dev.penstock.Penstock;
                import dev.penstock.aggregate.Aggregates;
                import dev.penstock.io.Sources;
                import dev.penstock.pipeline.Pipeline;

                public class Sum {
                    public static void main(String[] args) {
                        try (Penstock engine = Penstock.bootstrap()) {
                            System.out.print(engine.collect(Pipeline.create()
                                    .readFrom(Sources.generate(101, i -> i))
                                    .aggregate(Aggregates.summingLong(i -> i))));
                        }
                    }
                }
                """);
        assertThat(shell("./penstock run Sum.java")).isEqualTo("[5050]");
        assertThat(shell("\"$JAVA_HOME/bin/java\" -cp \"$(./penstock classpath)\" Sum.java"))
                .isEqualTo("[5050]");
    }

    @Test
    void runsAScriptAndPrintsOnlyItsResult() throws Exception {
        Files.writeString(directory.resolve("sum.js"), """
                function map(job, list) { for (const n of [1, 20, 300]) list.addTask('term', {n}); }
                function reduce(job, task) { return task.props.n; }
                function finish(job, terms) { return terms.reduce((a, b) => a + b); }
                """);
        assertThat(shell("./penstock run sum.js")).isEqualTo("321\n");
    }

    @Test
    void holdsTheModulesOfTheBomEachWithItsOwnNameAndPackages() throws IOException {
        List<String> published = Pattern.compile("<artifactId>penstock-(?!parent|bom)(\\w+)<")
                .matcher(Files.readString(Path.of("../bom/pom.xml")))
                .results()
                .map(artifact -> "dev.penstock." + artifact.group(1))
                .toList();
        List<ModuleDescriptor> modules = ownModules();
        assertThat(modules).map(ModuleDescriptor::name).containsExactlyInAnyOrderElementsOf(published);
        assertThat(modules).flatMap(ModuleDescriptor::packages).doesNotHaveDuplicates();
    }

    private static List<ModuleDescriptor> ownModules() throws IOException {
        try (Stream<Path> files = Files.list(home.resolve("lib"))) {
            Path[] jars = files.filter(file -> file.getFileName().toString().startsWith("penstock-"))
                    .toArray(Path[]::new);
            return ModuleFinder.of(jars).findAll().stream()
                    .map(ModuleReference::descriptor)
                    .toList();
        }
    }

    /** Returns all that a line of shell prints. It must succeed. */
    private static String shell(String line) throws IOException, InterruptedException {
        Path output = Files.createTempFile(directory, "output", "");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", line)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        int status = builder.start().waitFor();
        String printed = Files.readString(output);
        assertThat(status).as("%s printed %s", line, printed).isZero();
        return printed;
    }
}
