package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.penstock.io.watch.WatchPosition;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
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
        assertThat(((WatchPosition) reader.position()).files()).isEmpty();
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
        assertThat(warningsOfEmptyPolls())
                .singleElement()
                .asString()
                .contains("app.log", "job was down", "3 bytes after line 1");
    }

    @Test
    void aFileThatWasWrittenAndRotatedWhileTheJobKnewNoFileIsRead() throws Exception {
        assertThat(poll()).isEmpty();
        Object position = stop();
        Files.write(path("app.log.2.gz"), Gzip.of("a\n"));
        append("app.log.1", "b\n");
        append("other.txt.1", "c\n");
        resume(position);
        assertThat(poll()).containsExactlyInAnyOrder("a", "b");
        resume(stop());
        assertThat(poll()).isEmpty();
    }

    @Test
    void aFileThatWasRotatedBeforeTheFirstStartStaysUnread() throws Exception {
        append("app.log.1", "old\n");
        Files.setLastModifiedTime(path("app.log.1"), FileTime.fromMillis(1_000_000));
        assertThat(poll()).isEmpty();
        Object position = stop();
        Files.move(path("app.log.1"), path("app.log.2"));
        append("app.log.1", "new\n");
        resume(position);
        assertThat(poll()).containsExactly("new");
    }

    @Test
    void aRotatedFileThatAnOldCheckpointCannotDateIsReportedByName() throws Exception {
        stop();
        append("app.log.1", "a\n");
        resume(new WatchPosition(List.of(), null));
        assertThat(warningsOfEmptyPolls()).singleElement().asString().contains("app.log.1 is not read");
    }

    private List<String> warningsOfEmptyPolls() throws Exception {
        List<String> warnings = new ArrayList<>();
        Logger logger = Logger.getLogger("dev.penstock");
        logger.setFilter(entry -> !warnings.add(entry.getMessage()));
        try {
            assertThat(poll()).isEmpty();
            assertThat(poll()).isEmpty();
        } finally {
            logger.setFilter(null);
        }
        return warnings;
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
