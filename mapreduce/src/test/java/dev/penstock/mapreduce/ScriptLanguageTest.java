package dev.penstock.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.job.JobConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A script means what the language's standard says, and its values arrive whole or are refused. */
class ScriptLanguageTest {
    @AutoClose
    private final Penstock engine = Penstock.embedded();

    @TempDir
    Path directory;

    private Object run(String source) throws IOException {
        return MapReduceJob.script(Files.writeString(directory.resolve("job.js"), source))
                .setRetries(0, Duration.ZERO)
                .addService("echo", arguments -> arguments.get(0))
                .run(engine, new JobConfig().put("given", "yes"));
    }

    private Object reduce(String body) throws IOException {
        String map = "function map(job, list) { list.addTask('only', {}); }\n";
        return ((List<?>) run(map + "function reduce(job) { " + body + " }")).get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            let sum = 0; for (let s of ['1', '20', '300']) { const n = Number(s); sum += n; } return sum | 321
            const all = []; for (let i = 0; i < 3; i++) all.push(() => i); return all.map(f => f())      | [0, 1, 2]
            class Point { x = 1; get y() { return 2; } } return {...new Point(), y: new Point().y}       | {x=1, y=2}
            const depth = n => n ? 1 + depth(n - 1) : 0; return depth(19000)                             | 19000
            var sum = 0; for each (var n in [1, 2]) sum += n; return (function(n) n * 2)(sum)            | 6
            return [[1, , 3], -0.5, 1e300, NaN, 2 ** 40, 5n, 'a' + 1]    | [[1, null, 3], -0.5, 1.0E300, NaN, 1099511627776, 5, a1]
            return job.services.echo(JSON.parse('{"b": 1, "__proto__": {"a": 2}, "7": []}'))  | {7=[], b=1, __proto__={a=2}}
            return [5n, 5, [], null].map(value => typeof job.services.echo.call(null, value)) | [bigint, number, object, object]
            const {given, other = 'no'} = job.params; return [given, other, 'other' in job.params]       | [yes, no, false]
            return ['given', 'other'].map(key => Object.hasOwn(job.params, key))                         | [true, false]
            try { job.services.echo(() => 1); } catch (e) { return e instanceof Error }                  | true
            return ['Java', 'Polyglot', 'Graal', 'load', 'print', 'console', 'require'].filter(n => n in globalThis) | []
            """)
    void gives(String body, String expected) throws IOException {
        assertThat(reduce(body)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            const n = 1; n = 2                     | job.js line 2: TypeError
            throw 'plain text'                     | job.js line 2: plain text
            JSON.parse('{')                        | job.js line 2: SyntaxError
            return {get n() { throw Error('no') }} | job.js line 2: Error: no
            return new Map([[1, 2]])               | A Map cannot be stored
            return new Date(0)                     | A Date cannot be stored
            return Promise.resolve(1)              | A Promise cannot be stored
            return job.params                      | A Params cannot be stored
            return new Array(60_000_000)           | arrays of up to 50000000
            """)
    void fails(String body, String message) {
        assertThatThrownBy(() -> reduce(body)).hasMessageContaining(message);
    }

    @Test
    void asyncMapThatThrowsFailsTheJob() {
        assertThatThrownBy(() -> run("function reduce() {} async function map() { await 1; throw Error('no list'); }"))
                .hasMessageContaining("no list");
    }

    @Test
    void timeWithoutAZoneIsLocalAndAnIsoDateIsInUtc() throws IOException {
        TimeZone usual = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            assertThat(reduce("return ['2020/01/02 10:00', '2020-01-02T10:00:00', '2020-01-02'].map(Date.parse)"))
                    .isEqualTo(List.of(1577977200000L, 1577977200000L, 1577923200000L));
        } finally {
            TimeZone.setDefault(usual);
        }
    }
}
