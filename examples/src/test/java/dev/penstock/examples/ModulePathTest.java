package dev.penstock.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds and runs a user's module, with Penstock's modules and their libraries on the module path. */
@Tag("long")
class ModulePathTest {
    private static final Path PROGRAM = Path.of("src/test/resources/module-path");
    private static final Pattern LIBRARY_JAR = Pattern.compile(
            "(fastcsv|hazelcast|jackson(?!-dataformat)|jspecify|micrometer|prometheus|polyglot|collections|nativeimage|word)-.*");

    /** Enough for the codec and the keys to go from reflection to method handles. */
    private static final int SHELVES = 20_000;

    @TempDir
    Path directory;

    @Test
    void aJobWithRecordsAsKeysReadsCsvWritesJsonAndIsRestored() throws Exception {
        assertThat(compile(PROGRAM.resolve("module-info.java"), PROGRAM.resolve("shop/Shop.java")))
                .isEmpty();

        addAnOrderForEachShelf("monday.csv", 3);
        assertThat(run(SHELVES)).contains("20000 totals, of at most 3");
        addAnOrderForEachShelf("tuesday.csv", 4);
        assertThat(run(2 * SHELVES))
                .contains("40000 totals, of at most 7")
                .contains("{\"timestamp\":1,\"sequence\":2}");
    }

    @Test
    void aProgramCannotNameAnInternalPackage() throws IOException {
        Path module =
                Files.writeString(directory.resolve("module-info.java"), "module shop { requires dev.penstock.core; }");
        Path source = Files.writeString(
                directory.resolve("Shop.java"), "package shop; class Shop { dev.penstock.plan.Plan plan; }");

        assertThat(compile(module, source)).contains("compiler.err.package.not.visible: dev.penstock.plan");
    }

    private void addAnOrderForEachShelf(String file, int cents) throws IOException {
        Files.writeString(
                Files.createDirectories(directory.resolve("orders")).resolve(file),
                IntStream.range(0, SHELVES)
                        .mapToObj(shelf -> "Leeds,tea " + shelf + "," + cents + "\n")
                        .collect(joining("", "town,product,cents\n", "")));
    }

    /** Returns what the compiler has to say. */
    private String compile(Path module, Path source) {
        StringWriter messages = new StringWriter();
        PrintWriter out = new PrintWriter(messages, true);
        String[] arguments = {
            "-XDrawDiagnostics", "-p", modulePath(), "-d", classes().toString(), module.toString(), source.toString()
        };
        ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments);
        return messages.toString();
    }

    private String run(int totals) throws IOException, InterruptedException {
        String path = classes() + File.pathSeparator + modulePath();
        String java = System.getProperty("java.home") + "/bin/java";
        Path output = directory.resolve("output");
        Process process = new ProcessBuilder(java, "-p", path, "-m", "shop/shop.Shop", String.valueOf(totals))
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int status = process.waitFor();
            assertThat(status).as("%s", Files.readString(output)).isZero();
            return Files.readString(output);
        } finally {
            process.destroyForcibly();
        }
    }

    private Path classes() {
        return directory.resolve("classes");
    }

    private static String modulePath() {
        Stream<Path> ours = Library.all().stream()
                .map(library -> library.folder().resolve("target/classes").toAbsolutePath())
                .filter(classes -> Files.exists(classes.resolve("module-info.class")));
        Stream<Path> theirs = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(jar -> LIBRARY_JAR.matcher(jar.getFileName().toString()).matches());
        return Stream.concat(ours, theirs).map(Path::toString).collect(joining(File.pathSeparator));
    }
}
