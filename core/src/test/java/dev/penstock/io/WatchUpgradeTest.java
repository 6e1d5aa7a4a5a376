package dev.penstock.io;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.codec.Codecs;
import dev.penstock.io.watch.WatchPosition;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Line n of the fixture is the position that 489eab7 saved after n lines of these files, which had other identities. */
class WatchUpgradeTest {
    private static final String LONG_LINE = "b".repeat(5000);
    private static final List<String> LINES = List.of("a1", "a2", "b1", LONG_LINE, "c1", "c2", "b3 ends", "d1");

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"app.log", "app.log.0"})
    void everySavedPositionResumesWithNoGapOrRepeat(String nameNow) throws Exception {
        Files.write(directory.resolve("app.log.1.gz"), Gzip.of("a1\na2\n"));
        Files.writeString(directory.resolve(nameNow), "b1\n" + LONG_LINE + "\nb3 ends\n");
        Files.writeString(directory.resolve("other.log"), "c1\r\nc2\r\n");
        Files.writeString(directory.resolve("app.log"), "d1\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        List<String> saved = linesOf("watch-positions-1.txt");
        assertThat(saved).hasSize(7);
        for (int read = 0; read < saved.size(); read++) {
            FakeContext context = new FakeContext();
            WatchSource source = Sources.watchFiles(directory);
            Split split = source.resume(List.of(new Split("0", decode(saved.get(read)))), context)
                    .get(0);
            SplitReader<String> reader = source.open(split, context);
            assertThat(FakeContext.poll(reader)).containsExactlyInAnyOrderElementsOf(LINES.subList(read, LINES.size()));
            reader.close();
        }
    }

    @Test
    void aPositionWithoutFilesKeepsTheTimeOfThoseThatWerePassedOver() throws Exception {
        assertThat(decode(linesOf("watch-positions-2.txt").get(0))).isEqualTo(new WatchPosition(List.of(), 1_000_000L));
    }

    private List<String> linesOf(String resource) throws Exception {
        try (InputStream fixture = requireNonNull(getClass().getResourceAsStream(resource))) {
            return new String(fixture.readAllBytes(), StandardCharsets.US_ASCII)
                    .lines()
                    .toList();
        }
    }

    private Object decode(String line) {
        byte[] schema = Base64.getDecoder().decode(line.substring(0, line.indexOf(' ')));
        byte[] value = Base64.getDecoder().decode(line.substring(line.indexOf(' ') + 1));
        Codecs codecs = new Codecs(getClass().getClassLoader(), Map.of(), Map.of());
        return codecs.readSchema(schema).newDecoder(value, 0, value.length).readObject();
    }
}
