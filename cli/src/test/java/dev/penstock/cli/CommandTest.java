package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
    private static final String PROGRAM = """
            package demo;

            import dev.penstock.Penstock;
            import dev.penstock.io.*;
            import dev.penstock.pipeline.*;

            record Share(int value) {}

            public class Divide {
                public static void main(String[] args) {
                    Pipeline pipeline = Pipeline.create();
                    pipeline.readFrom(Sources.items(args))
                            .map(text -> new Share(12 / Integer.parseInt(text))).setName("divide")
                            .writeTo(Sinks.builder("print", context -> context.parameter("unit") + " é ")
                                    .build((unit, share) -> System.out.println(unit + share)));
                    try (Penstock engine = Penstock.bootstrap()) {
                        engine.newJob(pipeline).join();
                    }
                }
            }
            """;

    @TempDir
    Path directory;

    private Shell shell;

    @BeforeEach
    void writeFiles() throws IOException {
        shell = new Shell(directory).with("LC_ALL", "C");
        Files.writeString(directory.resolve("my job.java"), "\uFEFF" + PROGRAM.replace("\n", "\r\n"));
    }

    @Test
    void countsTheWordsOfFilesDirectoriesAndPipes() throws Exception {
        Files.writeString(directory.resolve("a b.txt"), "\uFEFFThe cat\r\nthe Über-cat");
        Result result = shell.run("d=$(printf 'caf\\303\\251'); mkdir $d; echo THE dog | gzip >$d/x.gz;"
                + " echo über ant | penstock example wordcount 'a b.txt' $d /dev/stdin; rm -r $d");
        assertThat(result).isEqualTo(new Result(0, "the\t3\ncat\t2\nüber\t2\nant\t1\ndog\t1\n", ""));
    }

    @Test
    void theFirstProgramStopsQuietlyWhenItsReaderDoes() throws Exception {
        Result result = shell.run("penstock example first | head -n 2");
        assertThat(result.err()).isEmpty();
        assertThat(result.out().replaceAll("\\d\\d:\\d\\d:\\d\\d\\.\\d{3}", "T").lines())
                .containsExactly(
                        "T [INFO] [loggerSink#0] (timestamp=T, sequence=0)",
                        "T [INFO] [loggerSink#0] (timestamp=T, sequence=3)");
    }

    @Test
    void listsTheExamplesThroughALink() throws Exception {
        Path link = Files.createSymbolicLink(directory.resolve("link"), Shell.REPOSITORY.resolve("penstock"));
        assertThat(shell.withScript(link).run("penstock example").out()).contains("first", "wordcount PATH...");
    }

    @Test
    void runsASourceFileWithParametersAndArguments() throws Exception {
        assertThat(shell.run("penstock run --param unit=a=b 'my job.java' -4"))
                .isEqualTo(new Result(0, "a=b é Share[value=-3]\n", ""));
    }

    @Test
    void aFailedJobNamesItsStageAndLine() throws Exception {
        Result result = shell.run("penstock run 'my job.java' 0");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("job.java:13", "divide", "/ by zero").doesNotContain("\tat ");
    }

    @Test
    void runsAJarThatWasCompiledAgainstTheClassPath() throws Exception {
        String classPath = shell.run("penstock classpath").out().strip();
        assertThat(classPath).doesNotContain("examples");
        Path source = Files.writeString(directory.resolve("Divide.java"), PROGRAM);
        tool("javac", "-encoding", "UTF-8", "-cp", classPath, "-d", directory.toString(), source.toString());
        tool("jar", "cfe", directory.resolve("job.jar").toString(), "demo.Divide", "-C", directory.toString(), "demo");
        assertThat(shell.with("JAVA_OPTS", "-Xmx64m -Dpenstock.param.unit=*").run("penstock run job.jar 6"))
                .isEqualTo(new Result(0, "* é Share[value=2]\n", ""));
        assertThat(shell.run("penstock run --stack-trace job.jar 0").err()).contains("\tat demo.Divide");
    }

    @Test
    void showsCompileErrors() throws Exception {
        Files.writeString(directory.resolve("Bad.java"), "class Bad {\n  int x = y;\n}");
        Result result = shell.run("penstock run Bad.java");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("Bad.java:2", "cannot find symbol");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    penstock                                  | 2 | penstock --help
                    penstock fly                              | 2 | fly
                    penstock example fly                      | 2 | wordcount
                    penstock example wordcount                | 2 | PATH...
                    penstock example wordcount gone.txt       | 1 | gone.txt: no such file
                    penstock run Gone.java                    | 2 | Gone.java: no such file
                    penstock run --param x A.java             | 2 | K=V
                    echo text >a.jar; penstock run a.jar      | 2 | not a jar
                    echo class A {} >A.java; penstock run A.java | 2 | no public static void main
                    JAVA_HOME=nowhere; penstock example       | 1 | JAVA_HOME
                    """)
    void aMistakeGetsOneLine(String line, int status, String cause) throws Exception {
        Result result = shell.run(line);
        assertThat(result.err().lines())
                .singleElement()
                .asString()
                .startsWith("penstock: ")
                .contains(cause);
        assertThat(result.out()).isEmpty();
        assertThat(result.status()).isEqualTo(status);
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
