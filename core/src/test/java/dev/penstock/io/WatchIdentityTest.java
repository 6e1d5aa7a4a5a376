package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.penstock.io.watch.WatchPosition;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which files are the same, and what becomes of those that go. */
class WatchIdentityTest extends WatchedDirectory {
    private static final String HEADER = "h".repeat(300);

    private StreamSource<String> source;
    private SplitReader<String> reader;

    @BeforeEach
    void watch() throws Exception {
        source = Sources.watchFiles(directory, "*.log");
        reader = context.openFirst(source);
    }

    @AfterEach
    void close() throws Exception {
        reader.close();
    }

    @Test
    void aFileThatIsMovedAwayIsReadForAsLongAsItGrows() throws Exception {
        append("app.log", "a\n");
        assertThat(poll()).containsExactly("a");
        Files.move(path("app.log"), Files.createDirectory(path("old")).resolve("x"));
        assertThat(poll()).isEmpty();
        append("old/x", "b\nc");
        assertThat(poll()).containsExactly("b");
        context.nowMillis += 60_000;
        assertThat(poll()).containsExactly("c");
        assertThat(poll()).isEmpty();
        assertThat(reader.position()).isEqualTo(new WatchPosition(List.of()));
    }

    @Test
    void aNewFileWithTheHeaderOfADeletedOneIsReadWhole() throws Exception {
        append("app.log", HEADER + "\nthe old row\n");
        assertThat(poll()).hasSize(2);
        Object position = stop();
        Files.delete(path("app.log"));
        append("app-2.log", HEADER + "\nnew\n");
        resume(position);
        assertThat(poll()).containsExactly(HEADER, "new");
    }

    @Test
    void aCopyWhoseOriginalStaysIsAnotherFile() throws Exception {
        append("app.log", "a\n");
        assertThat(poll()).containsExactly("a");
        append("app-2.log", "a\n");
        assertThat(poll()).isEmpty();
        context.nowMillis += 5000;
        assertThat(poll()).containsExactly("a");
    }

    @Test
    void theHoleAfterTruncationIsSkippedEachTime() throws Exception {
        try (OutputStream writer = Files.newOutputStream(path("app.log"))) {
            for (int i = 0; i < 4; i++) {
                String line = Integer.toString(i).repeat(50_000);
                writer.write(line.getBytes(StandardCharsets.UTF_8));
                assertThat(poll()).isEmpty();
                resume(stop());
                writer.write('\n');
                assertThat(poll()).containsExactly(line);
                Files.copy(path("app.log"), path("app.log." + i));
                Files.write(path("app.log"), new byte[0]);
            }
        }
    }

    @Test
    void linesLostWhileTheJobWasDownAreReportedByName() throws Exception {
        append("app.log", "a\nbc\n");
        assertThat(reader.hasNext()).isTrue();
        assertThat(reader.next()).isEqualTo("a");
        Object position = stop();
        Files.delete(path("app.log"));
        resume(position);
        List<String> warnings = new ArrayList<>();
        Logger logger = Logger.getLogger("dev.penstock");
        logger.setFilter(entry -> !warnings.add(entry.getMessage()));
        try {
            assertThat(poll()).isEmpty();
            assertThat(poll()).isEmpty();
        } finally {
            logger.setFilter(null);
        }
        assertThat(warnings).singleElement().asString().contains("app.log", "job was down", "3 bytes after line 1");
    }

    @Test
    void aBoundedNumberOfFilesIsOpen() throws Exception {
        assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")));
        for (int i = 0; i < 600; i++) {
            append(i + ".log", "a\n");
        }
        assertThat(poll()).hasSize(600);
        assertThat(openFiles()).isBetween(1L, 256L);
        resume(stop());
        assertThat(openFiles()).isZero();
    }

    private long openFiles() throws IOException {
        Path real = directory.toRealPath();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            return descriptors.filter(descriptor -> leadsInto(descriptor, real)).count();
        }
    }

    private static boolean leadsInto(Path descriptor, Path folder) {
        try {
            return Files.readSymbolicLink(descriptor).startsWith(folder);
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    private Object stop() throws Exception {
        Object position = FakeContext.stored(reader.position());
        reader.close();
        return position;
    }

    private void resume(Object position) throws Exception {
        reader = source.open(new Split("0", position), context);
    }

    private List<String> poll() throws Exception {
        return poll(reader);
    }
}
