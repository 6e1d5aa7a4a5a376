package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.Fn;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.StoredException;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a job's functions and classes get to the members, and what is said when they cannot. */
class ShippingTest {
    private static Penstock engine;

    @TempDir
    Path directory;

    @BeforeAll
    static void connect() {
        engine = TwoMembers.connect();
    }

    @AfterAll
    static void disconnect() {
        engine.close();
    }

    private static Stage<Long> numbers() {
        return Pipeline.create().readFrom(Sources.generate(4, index -> index));
    }

    /** Compiles a class {@code Greeter}, a function that gives this greeting. */
    private Path greeter(String greeting) throws IOException {
        return compile(greeting, """
                public class Greeter implements dev.penstock.function.Fn<Long, String> {
                    record Greeting(String text) {}
                    public String apply(Long number) {
                        boolean isOwn = Thread.currentThread().getContextClassLoader() == getClass().getClassLoader();
                        return isOwn ? new Greeting("%s").text() : "under another class loader";
                    }
                }""".formatted(greeting));
    }

    private Path compile(String folder, String greeter) throws IOException {
        Path classes = Files.createDirectory(directory.resolve(folder));
        Path source = Files.writeString(directory.resolve("Greeter.java"), greeter);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString()))
                .isZero();
        return classes;
    }

    @SuppressWarnings("unchecked")
    private static Pipeline greet(Path classes, String list) throws Exception {
        URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, ShippingTest.class.getClassLoader());
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(4, index -> index))
                .map((Fn<Long, String>)
                        loader.loadClass("Greeter").getConstructor().newInstance())
                .writeTo(Sinks.list(list));
        return pipeline;
    }

    @Test
    void jobsHaveTheirOwnVersionsOfOneClass() throws Exception {
        List<Job> jobs = new ArrayList<>();
        for (String greeting : List.of("hello", "ahoy")) {
            Path classes = greeter(greeting);
            jobs.add(engine.newJob(
                    greet(classes, greeting),
                    new JobConfig().withoutCheckpoints().addJar(classes)));
        }
        jobs.forEach(Job::join);
        assertThat(engine.getList("hello")).hasSize(4).containsOnly("hello");
        assertThat(engine.getList("ahoy")).hasSize(4).containsOnly("ahoy");
    }

    @Test
    void aClientThatLacksTheJobsExceptionGetsItsTraceAndCauses() throws Exception {
        Path classes = compile("refusing", """
                public class Greeter implements dev.penstock.function.Fn<Long, String> {
                    static class Rude extends RuntimeException {
                        final long number;
                        Rude(long number, Throwable cause) { super("no greeting", cause); this.number = number; }
                    }
                    public String apply(Long number) { return number == 0 ? "hello" : refuse(number, 100); }
                    String refuse(long number, int depth) {
                        if (depth > 0) return refuse(number, depth - 1);
                        throw new Rude(number, new java.io.IOException("lost for words"));
                    }
                }""");
        Job job = engine.newJob(
                greet(classes, "refusing"), new JobConfig().withoutCheckpoints().addJar(classes));
        Throwable cause = catchThrowable(job::join).getCause();
        assertThat(cause).isInstanceOf(StoredException.class).hasToString("Greeter$Rude: no greeting");
        assertThat(cause.getStackTrace()[0]).hasToString("Greeter.refuse(Greeter.java:9)");
        assertThat(cause.getStackTrace()[101]).hasToString("Greeter.apply(Greeter.java:6)");
        assertThat(cause.getCause()).isInstanceOf(IOException.class).hasMessage("lost for words");
        assertThat(cause.getCause().getStackTrace()[0].getMethodName()).isEqualTo("refuse");
    }

    @Test
    void aMissingClassIsNamed() throws Exception {
        Pipeline pipeline = greet(greeter("lost"), "lost");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> engine.newJob(pipeline))
                .withMessageContainingAll("lack the class Greeter", "addJar");
    }

    @Test
    void aFileThatIsNoJarIsNamed() throws Exception {
        Path text = Files.writeString(directory.resolve("notes.jar"), "not a jar");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> engine.newJob(greet(greeter("any"), "any"), new JobConfig().addJar(text)))
                .withMessageContaining(text + ", which was added to the job, is neither");
    }

    @Test
    void aCaptureThatCannotTravelIsNamed() {
        Thread thread = Thread.currentThread();
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        engine.collect(numbers().map(number -> thread.getName()).setName("naming")))
                .withMessageContainingAll(
                        "Stage \"naming\"",
                        "a lambda in " + getClass().getName(),
                        "java.lang.Thread",
                        "mapUsingService");
    }

    @Test
    void aComparatorThatCannotTravelIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> engine.collect(
                        numbers().aggregate(Aggregates.maxBy((first, second) -> Long.compare(second % 2, first % 2)))))
                .withMessageContainingAll("not serializable", getClass().getName(), "Comparators");
    }

    @Test
    void anItemThatCannotTravelIsNamed() {
        assertThatThrownBy(() -> engine.collect(numbers()
                        .map(number -> new Random(number))
                        .partition((item, tasks) -> 0)
                        .map(Random::nextInt)))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("java.util.Random", "addCodec");
    }
}
