package dev.penstock.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourceTest {
    @TempDir
    Path directory;

    private final FakeContext context = new FakeContext();

    @Test
    void readsVisibleFilesInNameOrder() throws Exception {
        write("b.log", "2\n");
        write("a.txt", "\uFEFF1");
        write("empty", "");
        write("mark", "\uFEFF");
        write(".part-1", "hidden");
        write("sub/c.log", "3\n");
        write(".git/d.log", "hidden");
        assertThat(context.readAll(Sources.files(directory))).containsExactly("1", "2");
        assertThat(context.readAll(Sources.files(directory, "*.log"))).containsExactly("2");
        assertThat(context.readAll(Sources.files(directory, "*/*.log"))).containsExactly("3");
        assertThat(context.readAll(Sources.files(directory, "**.log"))).containsExactly("2", "3");
        assertThat(context.readAll(Sources.files(directory.resolve(".part-1")))).containsExactly("hidden");
    }

    @Test
    void nothingToReadIsAnError() throws Exception {
        assertThatThrownBy(() -> context.readAll(Sources.files(directory))).hasMessageContaining("holds no file");
        assertThatThrownBy(() -> context.readAll(Sources.files(directory.resolve("x"))))
                .hasMessage(directory.resolve("x") + ": no such file or directory");
        write("a.txt", "a");
        assertThatThrownBy(() -> context.readAll(Sources.files(directory, "*.csv")))
                .hasMessageContaining("no file matches *.csv");
    }

    @Test
    void tasksGetEvenWorkAndEachLineOnce() throws Exception {
        List<String> lines =
                IntStream.range(0, 500_000).mapToObj(i -> "line " + i).toList();
        Files.write(directory.resolve("a"), lines.subList(0, 10));
        Files.write(directory.resolve("b"), lines.subList(10, 300_000));
        Files.write(directory.resolve("c"), lines.subList(300_000, 500_000));
        Source<String> source = Sources.files(directory);
        List<Split> splits = source.splits(FakeContext.withTasks(3));
        int[] work = new int[3];
        List<String> read = new ArrayList<>();
        for (int i = 0; i < splits.size(); i++) {
            List<String> part = context.readToEnd(source.open(splits.get(i), context));
            work[i % 3] += part.size();
            read.addAll(part);
        }
        assertThat(read).hasSameSizeAs(lines);
        assertThat(Set.copyOf(read).containsAll(lines)).isTrue();
        assertThat(Arrays.stream(work)).allMatch(count -> count > 160_000 && count < 175_000);
        assertThat(splits).extracting(Split::id).doesNotHaveDuplicates();
    }

    @Test
    void locationCountsLinesFromTheStartOfTheFile() throws Exception {
        Path file = Files.write(
                directory.resolve("n.txt"),
                IntStream.rangeClosed(1, 400_000).mapToObj(Integer::toString).toList());
        Source<String> source = Sources.files(file);
        List<Split> splits = source.splits(FakeContext.withTasks(4));
        assertThat(splits).hasSize(4);
        for (int i : new int[] {2, 0, 3, 1}) {
            SplitReader<String> reader = source.open(splits.get(i), context);
            for (int restores = 0; restores < 2; restores++) {
                assertThat(reader.hasNext()).isTrue();
                String number = reader.next();
                assertThat(reader.location()).isEqualTo("n.txt line " + number);
                reader = context.restore(source, reader);
            }
            reader.close();
        }
    }

    @Test
    void invalidBytesAreABadRecord() throws Exception {
        Path file = Files.writeString(directory.resolve("latin.txt"), "ok\ncafé\nnext", ISO_8859_1);
        SplitReader<String> reader = context.openFirst(Sources.files(file));
        assertThatThrownBy(() -> FakeContext.poll(reader))
                .isInstanceOf(BadRecordException.class)
                .hasMessageContainingAll("offset 6", "UTF-8", "charset");
        assertThat(reader.location()).isEqualTo("latin.txt line 2");
        assertThat(context.readToEnd(reader)).containsExactly("next");
        assertThat(context.readAll(Sources.files(file).charset(ISO_8859_1))).containsExactly("ok", "café", "next");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-32", "Shift_JIS", "ISO-2022-JP", "GB18030"})
    void otherCharsetsSurviveARestore(String name) throws Exception {
        Charset charset = Charset.forName(name);
        String wide = "上".repeat(9000);
        Path file = Files.writeString(directory.resolve("text"), "上a\r\n" + wide + "\nc", charset);
        assertThat(readRestoringAlways(Sources.files(file).charset(charset))).containsExactly("上a", wide, "c");
    }

    @Test
    void invalidUtf16NamesFileAndOffset() throws Exception {
        Path file = Files.write(directory.resolve("odd"), Arrays.copyOf("a\nb".getBytes(UTF_16), 7));
        assertThatThrownBy(() -> context.readAll(Sources.files(file).charset(UTF_16)))
                .hasMessageContainingAll(file.toString(), "offset 6", "charset");
    }

    @Test
    void linksNeitherRepeatNorHideAFile(@TempDir Path elsewhere) throws Exception {
        Path log =
                Files.writeString(Files.createDirectory(directory.resolve("a")).resolve("1.log"), "here");
        Files.writeString(elsewhere.resolve("2.log"), "there");
        Files.createSymbolicLink(directory.resolve("a/current.log"), log);
        Files.createSymbolicLink(directory.resolve("a/gone.log"), directory.resolve("nothing"));
        Files.createSymbolicLink(directory.resolve("b"), elsewhere);
        Files.createSymbolicLink(directory.resolve("latest"), log.getParent());
        assertThat(context.readAll(Sources.files(directory, "*/*.log"))).containsExactly("here", "there");
        assertThat(context.readAll(Sources.files(directory, "**.log"))).containsExactly("here");
    }

    @Test
    void aFileThatCannotBeLookedAtIsNotPassedOver() throws Exception {
        write("a.txt", "a");
        Files.createSymbolicLink(directory.resolve("loop.txt"), directory.resolve("loop.txt"));
        assertThatThrownBy(() -> context.readAll(Sources.files(directory))).hasMessageContaining("loop.txt");
    }

    @Test
    void readsEveryGzipMember() throws Exception {
        Path file = Files.write(directory.resolve("no-extension"), Gzip.of("a\nb", "", "c\nd"));
        assertThat(readRestoringAlways(Sources.files(file))).containsExactly("a", "bc", "d");
    }

    @Test
    void zerosMayPadGzipButHideNeitherDataNorACut() throws Exception {
        byte[] whole = Gzip.of("a\n", "b\n");
        Path file = directory.resolve("padded.gz");
        for (int zeros : new int[] {1, 2, 17, 27, 512, 200_000}) {
            byte[] padded = Arrays.copyOf(whole, whole.length + zeros);
            assertThat(context.readAll(Sources.files(Files.write(file, padded))))
                    .containsExactly("a", "b");

            padded[padded.length - 1] = 1;
            Files.write(file, padded);
            assertThatThrownBy(() -> context.readAll(Sources.files(file))).hasMessageContaining("other data");

            Arrays.fill(padded, whole.length - 10, padded.length, (byte) 0);
            Files.write(file, padded);
            assertThatThrownBy(() -> context.readAll(Sources.files(file))).hasMessageContaining("padded.gz");
        }
    }

    @Test
    void aLargeGzipFileIsOneSplit() throws Exception {
        String noise = new Random(1).longs(200_000).mapToObj(Long::toString).collect(Collectors.joining("\n"));
        Path file = Files.write(directory.resolve("noise.1"), Gzip.of(noise));
        assertThat(Files.size(file)).isGreaterThan(1 << 20);
        assertThat(String.join("\n", FakeContext.withTasks(4).readAll(Sources.files(file))))
                .isEqualTo(noise);
    }

    @Test
    void gzipThatIsCutInsideAnyMemberFails() throws Exception {
        byte[] whole = Gzip.of("a\n", "b\n");
        for (int length = 0; length < whole.length; length++) {
            if (length != Gzip.of("a\n").length) {
                Path file = Files.write(directory.resolve("cut.gz"), Arrays.copyOf(whole, length));
                assertThatThrownBy(() -> context.readAll(Sources.files(file)), "cut at %d", length)
                        .hasMessageContainingAll("cut.gz", "cut short");
            }
        }
    }

    @Test
    void aChangedFileIsRefusedOnRestore() throws Exception {
        Source<String> source = Sources.files(write("a.txt", "a\nb\n"));
        List<Split> saved = source.splits(context);
        assertThatThrownBy(() -> Sources.files(write("b.txt", "a\nb\n")).resume(saved, context))
                .hasMessageContaining("a.txt");
        write("a.txt", "c\n");
        assertThatThrownBy(() -> source.resume(saved, context)).hasMessageContainingAll("a.txt", "startAfresh");
        assertThatThrownBy(() -> source.open(saved.get(0), context)).hasMessageContaining("shrunk");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPipeGivesLinesAsTheyArrive() throws Exception {
        Path pipe = directory.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Source<String> source = Sources.files(pipe);
        SplitReader<String> reader = context.openFirst(source);
        assertThat(reader.hasNext()).isFalse();
        try (OutputStream out = Files.newOutputStream(pipe)) {
            out.write("a\nb".getBytes(UTF_8));
            context.wakes.acquire();
            assertThat(FakeContext.poll(reader)).containsExactly("a");
            assertThat(reader.isFinished()).isFalse();
        }
        assertThat(context.readToEnd(reader)).containsExactly("b");
        assertThat(source.guarantee()).isEqualTo(Guarantee.AT_MOST_ONCE);
        assertThatThrownBy(() -> source.resume(source.splits(context), context)).hasMessageContaining("is a pipe");
    }

    @Test
    void aFormatParsesEachLine() throws Exception {
        SplitReader<Integer> reader = context.openFirst(
                Sources.files(write("n", "1\nx\n3")).format(InputFormat.eachLine("numbers", Integer::valueOf)));
        assertThatThrownBy(() -> FakeContext.poll(reader)).hasCauseInstanceOf(NumberFormatException.class);
        assertThat(reader.location()).isEqualTo("n line 2");
        assertThat(context.readToEnd(reader)).containsExactly(3);
    }

    @Test
    void aRestoredReaderCanLookUpTheHeader() throws Exception {
        Source<String> source = Sources.files(write("table", "id\r\n1\n"));
        LineReader first = (LineReader) context.openFirst(source);
        assertThat(first.startsFile() && first.hasNext()).isTrue();
        assertThat(first.next() + first.lineEnding()).isEqualTo("id\r\n");
        LineReader restored = (LineReader) context.restore(source, first);
        assertThat(restored.startsFile()).isFalse();
        assertThat(context.readToEnd(restored.openAtStart())).containsExactly("id", "1");
        assertThat(context.readToEnd(restored)).containsExactly("1");
    }

    private List<String> readRestoringAlways(Source<String> source) throws Exception {
        List<String> lines = new ArrayList<>();
        SplitReader<String> reader = context.openFirst(source);
        for (; reader.hasNext(); reader = context.restore(source, reader)) {
            lines.add(reader.next());
        }
        reader.close();
        return lines;
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        return Files.writeString(directory.resolve(name), text);
    }
}
