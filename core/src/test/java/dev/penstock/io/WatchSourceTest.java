package dev.penstock.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.io.watch.WatchPosition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchSourceTest extends WatchedDirectory {
    private StreamSource<String> source;
    private SplitReader<String> reader;

    @BeforeEach
    void watchTheDirectory() throws Exception {
        watch(Sources.watchFiles(directory));
    }

    @AfterEach
    void close() throws Exception {
        reader.close();
    }

    @Test
    void anUnfinishedLineWaitsAcrossARestart() throws Exception {
        append("log", "a\nb");
        assertThat(poll()).containsExactly("a");
        restart();
        assertThat(poll()).isEmpty();
        append("log", "c\n");
        assertThat(poll()).containsExactly("bc");
    }

    @ParameterizedTest
    @ValueSource(strings = {"app.log.1", "app-2026-01-31.log"})
    void copyAndTruncateRepeatsNothing(String copy) throws Exception {
        append("app.log", "a\n");
        assertThat(poll()).containsExactly("a");
        append("app.log", "b\n");
        Files.copy(path("app.log"), path(copy));
        assertThat(poll()).containsExactly("b");
        Files.writeString(path("app.log"), "c\nd\ne\n");
        assertThat(poll()).containsExactly("c", "d", "e");
        context.nowMillis += 120_000;
        assertThat(poll()).isEmpty();
    }

    @Test
    void aCopyThatLacksTheLastLinesRepeatsNothing() throws Exception {
        append("app.log", "a\n");
        Files.copy(path("app.log"), path("app.log.1"));
        append("app.log", "b\n");
        assertThat(poll()).containsExactly("a", "b");
        Files.writeString(path("app.log"), "c\n");
        assertThat(poll()).containsExactly("c");
    }

    @Test
    void truncationDuringAReadGoesOnInTheCopy() throws Exception {
        List<String> lines =
                IntStream.range(0, 50_000).mapToObj(i -> "old " + i).toList();
        Files.write(path("app.log"), lines);
        assertThat(reader.hasNext()).isTrue();
        Files.copy(path("app.log"), path("app.log.1"));
        Files.write(path("app.log"), Collections.nCopies(200_000, "new"));
        List<String> read = poll();
        read.addAll(poll());
        assertThat(read).hasSize(250_000);
        assertThat(read.subList(0, 50_000)).isEqualTo(lines);
    }

    @Test
    void aFileThatMovesInWithAnOldTimeIsReadFirst() throws Exception {
        append("a", "1\n");
        assertThat(poll()).containsExactly("1");
        append("a", "2\n");
        append("z", "old\n");
        Files.setLastModifiedTime(path("z"), FileTime.fromMillis(1000));
        assertThat(poll()).containsExactly("old", "2");
    }

    @Test
    void aWatchedFileIsFollowedOutOfTheSelection() throws Exception {
        append("app.log", "a\n");
        append("app.log.9", "history\n");
        watch(Sources.watchFiles(path("app.log")));
        assertThat(poll()).containsExactly("a");
        append("app.log", "b\n");
        Files.move(path("app.log"), path("app.log.1"));
        append("app.log", "c\n");
        assertThat(poll()).containsExactly("b", "c");
    }

    @Test
    void filesWithTheSameContentAreEachRead() throws Exception {
        append("a.csv", "id\n");
        append("b.csv", "id\n");
        assertThat(poll()).containsExactly("id", "id");
        append("c.csv", "id\n1\n");
        assertThat(poll()).containsExactly("id", "1");
        append("d.csv", "id\n");
        assertThat(poll()).containsExactly("id");
    }

    @Test
    void aSuccessorWithTheSameContentIsRead() throws Exception {
        append("app.log", "started\n");
        assertThat(poll()).containsExactly("started");
        Files.move(path("app.log"), path("app.log.1"));
        append("app.log", "started\n");
        List<String> lines = poll();
        context.nowMillis += 2000;
        lines.addAll(poll());
        assertThat(lines).containsExactly("started");
    }

    @Test
    void anIncompleteGzipFileIsAwaitedThenReported() throws Exception {
        byte[] whole = Gzip.of("a\nb");
        Files.write(path("x.gz"), Arrays.copyOf(whole, 14));
        assertThat(poll()).isEmpty();
        Files.write(path("x.gz"), whole);
        assertThat(poll()).containsExactly("a", "b");
        Files.write(path("y.gz"), Arrays.copyOf(whole, 14));
        assertThat(poll()).isEmpty();
        context.nowMillis += 60_000;
        assertThatThrownBy(this::poll).hasMessageContainingAll("y.gz", "cut short");
    }

    @Test
    void deletedFilesLeaveThePosition() throws Exception {
        append("a", "1\n");
        assertThat(poll()).containsExactly("1");
        Files.delete(path("a"));
        context.nowMillis += 60_000;
        assertThat(poll()).isEmpty();
        assertThat(((WatchPosition) reader.position()).files()).isEmpty();
    }

    @Test
    void aBadLineHasItsLocationAfterARestart() throws Exception {
        append("log", "a\nb\n");
        assertThat(poll()).hasSize(2);
        restart();
        Files.write(path("log"), new byte[] {-1, '\n', 'c', '\n'}, APPEND);
        assertThatThrownBy(this::poll).isInstanceOf(BadRecordException.class);
        assertThat(reader.location()).isEqualTo("log line 3");
        assertThat(poll()).containsExactly("c");
    }

    @Test
    void refusesWhatItCannotWatch() {
        assertThatThrownBy(() -> Sources.watchFiles(path("x")).splits(context)).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> Sources.watchFiles(directory).charset(StandardCharsets.UTF_16))
                .hasMessageContaining("cannot be watched");
    }

    @Test
    void randomRotationsAndRestartsGiveEachLineOnceInOrder() throws Exception {
        rotateRandomly(30);
    }

    @Test
    @Tag("long")
    void manyRandomRotations() throws Exception {
        rotateRandomly(1000);
    }

    @Test
    @Tag("long")
    void rotationWhileTheReaderRunsGivesEachLineOnce() throws Exception {
        int count = 30_000;
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> writeAndRotate(count));
        List<String> read = new ArrayList<>();
        while (!writer.isDone()) {
            read.addAll(poll());
        }
        writer.join();
        read.addAll(poll());
        context.nowMillis += 2000;
        read.addAll(poll());
        assertThat(read.stream().map(Integer::valueOf).sorted().toList())
                .isEqualTo(IntStream.range(0, count).boxed().toList());
    }

    private void writeAndRotate(int count) {
        try {
            for (int i = 0; i < count; i++) {
                append("app.log", i + "\n");
                Path next = path("app.log." + i);
                if (i % 300 == 99) {
                    Files.move(path("app.log"), next);
                } else if (i % 300 == 199) {
                    Files.copy(path("app.log"), next);
                    Files.write(path("app.log"), new byte[0]);
                } else if (i % 300 == 299) {
                    Files.move(path("app.log"), next);
                    Files.write(Path.of(next + ".gz"), Gzip.of(Files.readString(next)));
                    Files.delete(next);
                }
                LockSupport.parkNanos(20_000);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void rotateRandomly(int seeds) throws Exception {
        Path parent = directory;
        for (int seed = 0; seed < seeds; seed++) {
            directory = Files.createDirectory(parent.resolve("seed-" + seed));
            watch(Sources.watchFiles(directory));
            Rotations rotations = new Rotations(new Random(seed));
            for (int step = 0; step < 25; step++) {
                rotations.step();
            }
            rotations.read.addAll(poll());
            rotations.read.addAll(poll());
            assertThat(rotations.read).as("seed %d", seed).isEqualTo(rotations.written);
        }
    }

    /** A log writer and a rotator, between whose steps the reader may read some lines or restart. */
    private final class Rotations {
        final List<String> written = new ArrayList<>();
        final List<String> read = new ArrayList<>();
        private final Random random;
        private int rotated;

        Rotations(Random random) {
            this.random = random;
        }

        void step() throws Exception {
            String line = written.size() + "x".repeat(random.nextInt(3) * 150);
            written.add(line);
            append("app.log", line.substring(0, 1));
            append("app.log", line.substring(1) + "\n");
            FileTime time = FileTime.fromMillis(1000L * written.size());
            Files.setLastModifiedTime(path("app.log"), time);
            interfere();
            Path next = path("app.log." + rotated++);
            switch (random.nextInt(6)) {
                case 0 -> Files.move(path("app.log"), next);
                case 1 -> {
                    Files.setLastModifiedTime(Files.copy(path("app.log"), next), time);
                    interfere();
                    Files.write(path("app.log"), new byte[0]);
                }
                case 2 -> {
                    Files.move(path("app.log"), next);
                    interfere();
                    byte[] gzip = Gzip.of(Files.readString(next));
                    Path compressed =
                            Files.write(Path.of(next + ".gz"), Arrays.copyOf(gzip, random.nextInt(gzip.length)));
                    interfere();
                    Files.setLastModifiedTime(Files.write(compressed, gzip), time);
                    interfere();
                    Files.delete(next);
                }
                default -> {}
            }
            interfere();
        }

        private void interfere() throws Exception {
            context.nowMillis += 100;
            for (int i = random.nextInt(-4, 4); i > 0 && reader.hasNext(); i--) {
                read.add(reader.next());
            }
            if (random.nextInt(5) == 0) {
                restart();
            }
        }
    }

    private void watch(StreamSource<String> newSource) throws Exception {
        source = newSource;
        reader = context.openFirst(source);
    }

    private void restart() throws Exception {
        reader = context.restore(source, reader);
    }

    private List<String> poll() throws Exception {
        return poll(reader);
    }
}
