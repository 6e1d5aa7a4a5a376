package dev.penstock.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.job.JobConfig;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
    private static final String ONE_TASK = "function map(job, list) { list.addTask('only', {}); }\n";

    private final Penstock engine = Penstock.embedded();

    @TempDir
    Path directory;

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    private MapReduceJob<Object> script(String source) throws IOException {
        return MapReduceJob.script(Files.writeString(directory.resolve("job.js"), source))
                .setRetries(0, Duration.ZERO);
    }

    private Object run(String source) throws IOException {
        return script(source).run(engine, new JobConfig());
    }

    private static String reducing(String body) {
        return ONE_TASK + "function reduce(job, task) { " + body + " }";
    }

    @Test
    void rangesAddUpWhateverWayTheFileWasSaved() throws IOException {
        String source = """
                function map(job, subTaskList) {
                  for (let id = 0; id < job.params.rows; id += 500) subTaskList.addRangeTask(`from ${id}`, id, id + 499);
                }
                function reduce(job, task) { return task.props.finish - task.props.start + 1; }
                function finish(job, results) { return results.reduce((a, b) => a + b, 0); }
                """;
        assertThat(script(source).run(engine, new JobConfig().put("rows", 2000)))
                .isEqualTo(2000L);
        assertThat(script("\uFEFF" + source.replace("\n", "\r\n")).run(engine, new JobConfig().put("rows", "1000")))
                .isEqualTo(1000L);
    }

    @Test
    void eachRunOfOneScriptHasItsOwnParametersAndGlobals() throws IOException {
        MapReduceJob<Object> job = script("""
                let calls = 0;
                function map(job, list) { list.addTask('only', {seen: job.params.p + ++calls}); }
                function reduce(job, task) { return task.props.seen + job.params.p; }
                function finish(job, results) { return results[0] + job.params.p; }
                """);
        assertThat(job.run(engine, new JobConfig().put("p", "a"))).isEqualTo("a1aa");
        assertThat(job.run(engine, new JobConfig().put("p", "b"))).isEqualTo("b1bb");
    }

    @Test
    void eachWayToAddASubTaskStoresACopyThatArrivesAsArraysAndObjects() throws IOException {
        assertThat(run("""
                function map(job, list) {
                  const ids = [1, 'x', {7: [true, null, 0.5]}];
                  list.addTask('a', {ids: ids});
                  list.addSinglePropertyTask('b', 'size', list.size());
                  list.addRangeTask('c', -1, 1);
                  list.addIdsListTask('d', ids);
                  ids.pop();
                }
                function reduce(job, task) { return task.title + JSON.stringify(task.props); }
                """))
                .isEqualTo(List.of(
                        "a{\"ids\":[1,\"x\",{\"7\":[true,null,0.5]}]}",
                        "b{\"size\":1}",
                        "c{\"finish\":1,\"start\":-1}",
                        "d{\"listOfIds\":[1,\"x\",{\"7\":[true,null,0.5]}]}"));
    }

    @Test
    void largeIntegersNeverRound() throws IOException {
        assertThat(script(reducing("return job.params.id + 2n;"))
                        .run(engine, new JobConfig().put("id", 9007199254740993L)))
                .isEqualTo(List.of(new BigInteger("9007199254740995")));
        assertThatThrownBy(() -> run(reducing("return 9007199254740993;")))
                .hasMessageContaining("may have been rounded");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            list.addRangeTask('r', 2, 1)                  | before its start
            list.addRangeTask('r', 0, '9')                | must be an integer, not the string "9"
            list.addRangeTask('r', 0, 9007199254740993)   | may have been rounded
            list.addTask('t', {f: () => 1})               | A Function cannot be stored
            const a = []; a.push(a); list.addIdsListTask('t', a) | contains itself
            """)
    void badSubTaskIsRefusedOnItsLine(String call, String message) {
        assertThatThrownBy(() -> run("function reduce() {}\nfunction map(job, list) { " + call + " }"))
                .hasMessageContainingAll("job.js line 2", message);
    }

    @Test
    void errorsNameFileLineAndSubTask() {
        assertThatThrownBy(() -> run(reducing("return task.props.missing.length;")))
                .hasMessageContainingAll("\"only\"", "job.js line 2", "TypeError");
        assertThatThrownBy(() -> script("\n\nfunction map( {")).hasMessageContaining("job.js line 3");
        assertThatThrownBy(() -> run(ONE_TASK)).hasMessageContaining("defines no function reduce");
        assertThatThrownBy(() -> run(reducing("return reduce();"))).hasMessageContaining("nested too deeply");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ONE_TASK + "function reduce() { for (;;) try { for (;;); } catch (e) {} }",
                "function reduce() {} function map() { for (;;); }",
                ONE_TASK + "function reduce() {} function finish() { for (;;); }"
            })
    void endlessLoopIsStopped(String source) {
        assertThatThrownBy(
                        () -> script(source).setTimeout(Duration.ofMillis(300)).run(engine, new JobConfig()))
                .hasMessageContaining("No result in 300 ms");
    }

    @Test
    void scriptSeesItsServicesAndNoJava() throws IOException {
        Object result = script(reducing("""
                        let caught;
                        try { job.services.fail(); } catch (e) { caught = [e.message, typeof e.javaException]; }
                        return [job.services.twice({n: 2}).n, caught, typeof java, typeof Packages, typeof XML, typeof load];
                        """))
                .addService("twice", args -> Map.of("n", 2 * (Long) ((Map<?, ?>) args.get(0)).get("n")))
                .addService("fail", args -> {
                    throw new IOException("down");
                })
                .run(engine, new JobConfig());
        assertThat(result).hasToString("[[4, [down, undefined], undefined, undefined, undefined, undefined]]");
    }

    @Test
    void scriptReadsOnlyWithinItsDirectory() throws IOException {
        Path open = Files.createDirectories(directory.resolve("open/sub")).getParent();
        Files.writeString(open.resolve("sub/a.txt"), "\uFEFFtext");
        Files.createSymbolicLink(open.resolve("link"), Files.writeString(directory.resolve("closed.txt"), "closed"));
        assertThat(script(reducing("return job.services.listFiles().map(file => file + job.services.readText(file));"))
                        .allowRead(open)
                        .run(engine, new JobConfig()))
                .isEqualTo(List.of(List.of("sub/a.txttext")));
        for (String path :
                List.of("../closed.txt", "link", directory.resolve("closed.txt").toString())) {
            assertThatThrownBy(() -> script(reducing("return job.services.readText(job.params.path);"))
                            .allowRead(open)
                            .run(engine, new JobConfig().put("path", path)))
                    .hasMessageContaining("is outside");
        }
    }
}
