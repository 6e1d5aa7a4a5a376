package dev.penstock.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.job.JobConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A global variable can be a cache, but cannot carry a value from one function to another. */
class ScriptGlobalsTest {
    @AutoClose
    private final Penstock engine = Penstock.embedded();

    @TempDir
    Path directory;

    private Object run(String globals, String map, String reduce, String finish) throws IOException {
        String source = """
                %s
                function map(job, list) { %s; for (const n of [1, 2, 3]) list.addTask('t' + n, {n}); }
                function reduce(job, {props: {n}}) { %s }
                function finish(job, results) { %s }
                """.formatted(globals, map, reduce, finish);
        return MapReduceJob.script(Files.writeString(directory.resolve("job.js"), source))
                .setConcurrency(1)
                .setRetries(1, Duration.ZERO)
                .run(engine, new JobConfig());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            let x = 0                                     @ x += n                 @ return x
            var x = 0                                     @ x += n                 @ x = x / 3; return {x}
            let x = 0                                     @ x++                    @ return [++x, x++, x--]
            x = 0                                         @ globalThis.x += n      @ return globalThis.x
            let x = false                                 @ if (n == 3) x = true   @ return x ? 'bad' : 'good'
            const x = []                                  @ x.push(n)              @ x.push('end'); return x
            const x = {}                                  @ x[n] = 1               @ return x
            const x = new Map()                           @ x.set(n, 1)            @ return x.size
            const x = {all: {sum: 0}}                     @ x.all.sum += n         @ x.mean = x.all.sum / 3; return x
            const x = new Array(5000).fill(0)             @ x[n]++                 @ return x
            const x = {sum: 0, add(n) { this.sum += n }}  @ x.add(n)               @ return x.sum
            let x = 0; const add = n => x += n, get = () => x @ add(n)             @ return get()
            """)
    void totalInAGlobalIsRefusedByName(String globals, String reduce, String finish) {
        assertThatThrownBy(() -> run(globals, "", reduce, finish))
                .hasMessageContaining("reduce changes the global variable \"x\", but finish has its own copy")
                .hasMessageContaining("Return each part from reduce");
    }

    @Test
    void valueThatMapLeavesInAGlobalIsRefusedByName() {
        assertThatThrownBy(() -> run("let factor = 1", "factor = 10", "return n * factor", "return results"))
                .hasMessageContaining("map changes the global variable \"factor\", but reduce has its own copy")
                .hasMessageContaining("properties");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            const x = {}                                  @ return x[n] ??= n      @ return results[2]
            const x = {}, get = n => x[n] ??= n           @ return get(n)          @ return get(3)
            const x = new Map()                           @ x.set(n, n)            @ if (!x.has(3)) x.set(3, 3); return x.get(3)
            let x                                         @ x ??= 3                @ if (!x) x = 3; return x
            const x = {all: {}, get(n) { return this.all[n] ??= n }} @ x.get(n)    @ return x.get(3)
            const x = [1, 2, 3]                           @ return x[n - 1]        @ return x.length
            var x = 0                                     @ x = n                  @ for (x = 0; x < 3; x++); return x
            let x = 0                                     @ x += n                 @ let x = 1; x += 2; return x
            let x = 0                                     @ x += n                 @ return results.map(x => x).length
            let x = 0                                     @ x += n                 @ return {x: 3}.x /* x */ + 'x'.slice(1)
            """)
    void cachesConstantsAndNamesakesWork(String globals, String reduce, String finish) throws IOException {
        assertThat(run(globals, "", reduce, finish)).hasToString("3");
    }
}
