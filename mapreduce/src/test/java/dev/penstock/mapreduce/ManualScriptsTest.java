package dev.penstock.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.job.JobConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each block of JavaScript in the manual. A comment before it, {@code <!-- gives 3 -->}, holds its result. */
class ManualScriptsTest {
    private static final Pattern BLOCK =
            Pattern.compile("(?:<!-- gives ([^\\n]*) -->\\s*)?```(?:js|javascript)\\n(.*?)```", Pattern.DOTALL);

    static List<Arguments> scripts() throws IOException {
        List<Arguments> scripts = new ArrayList<>();
        try (Stream<Path> top = Files.list(Path.of(".."));
                Stream<Path> docs = Files.walk(Path.of("../docs"))) {
            for (Path page : Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                BLOCK.matcher(Files.readString(page))
                        .results()
                        .forEach(block -> scripts.add(Arguments.of(page, block.group(1), block.group(2))));
            }
        }
        return scripts;
    }

    @ParameterizedTest(name = "{0} gives {1}")
    @MethodSource("scripts")
    void scriptGivesItsResult(Path page, String result, String source, @TempDir Path directory) throws IOException {
        Path texts = Files.createDirectory(directory.resolve("texts"));
        Files.writeString(texts.resolve("a.txt"), "a window, and another window");
        Files.writeString(texts.resolve("b.txt"), "one more window");
        try (Penstock engine = Penstock.embedded()) {
            assertThat(MapReduceJob.script(Files.writeString(directory.resolve("job.js"), source))
                            .allowRead(texts)
                            .run(engine, new JobConfig().put("word", "window")))
                    .as("%s", page)
                    .hasToString(String.valueOf(result));
        }
    }
}
