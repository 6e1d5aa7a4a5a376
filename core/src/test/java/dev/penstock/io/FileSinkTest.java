package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSinkTest {
    @TempDir
    Path directory;

    private final FakeContext run = new FakeContext();

    @Test
    void outputAppearsOnlyWhenCommitted() throws Exception {
        TransactionalWriter<String> writer = start(Sinks.files(directory), run);
        assertThat(writer.prepare(false, false)).isNull();
        writer.write("é?");
        Object prepared = writer.prepare(false, false);
        writer.write("b");
        assertThat(lines()).isEmpty();
        writer.commit(prepared);
        writer.commit(prepared);
        writer.close();
        assertThat(lines()).containsExactly("é?");
        assertThat(names()).singleElement().asString().startsWith("part-").endsWith(".txt");
    }

    @Test
    void aRestoreWithMoreWritersCommitsWhatTheCheckpointHolds() throws Exception {
        FileSink<String> sink = Sinks.files(directory);
        TransactionalWriter<String> killed = start(sink, run);
        killed.write("a");
        Object prepared = killed.prepare(false, false);
        killed.write("lost");
        killed.prepare(false, false);

        TransactionalWriter<String> other = sink.open(run.task(2, 1));
        other.write("c");
        TransactionalWriter<String> later = sink.open(run.task(3, 0));
        later.write("d");
        TransactionalWriter<String> first = start(sink, run.task(2, 0), prepared);
        first.write("b");
        for (TransactionalWriter<String> writer : List.of(first, other, later)) {
            finish(writer);
        }
        assertThat(lines()).containsExactly("a", "b", "c", "d");
        assertThat(names()).hasSize(4);
    }

    @Test
    void twoSinksOfAJobCanShareADirectory() throws Exception {
        TransactionalWriter<String> one = start(Sinks.files(directory), run);
        one.write("a");
        Object prepared = one.prepare(false, false);
        FakeContext otherStage = run.task(2, 0);
        otherStage.stageName = "other";
        finish(start(Sinks.files(directory), otherStage), "b");
        finish(start(Sinks.files(directory), run.task(2, 0), prepared), "c");
        assertThat(lines()).containsExactlyInAnyOrder("a", "b", "c");
    }

    @Test
    void anotherRunsOutputIsRefusedAppendedToOrReplaced() throws Exception {
        Files.writeString(directory.resolve("part-list.txt"), "");
        FileSink<String> sink = Sinks.files(directory);
        finish(start(sink, run), "a");
        assertThatThrownBy(() -> sink.check(new FakeContext())).hasMessageContainingAll("replace()", "append()");
        finish(start(sink.append(), new FakeContext()), "b");

        TransactionalWriter<String> replacing = start(sink.replace(), new FakeContext());
        replacing.write("c");
        Object prepared = replacing.prepare(false, false);
        assertThat(lines()).containsExactlyInAnyOrder("a", "b");
        replacing.commit(prepared);
        finish(replacing, "d");
        assertThat(lines()).containsExactly("c", "d");

        finish(start(sink.replace(), new FakeContext()));
        assertThat(names()).containsExactly("part-list.txt");
    }

    @Test
    void aFailedJobWithoutCheckpointsLeavesNothing() throws Exception {
        run.checkpointing = false;
        for (FileSink<String> sink : List.of(Sinks.<String>files(directory).rollAtBytes(3), singleFile())) {
            TransactionalWriter<String> writer = start(sink, run);
            for (String item : List.of("a", "b", "c")) {
                writer.write(item);
            }
            writer.prepare(true, true);
            writer.close();
            assertThat(names()).isEmpty();
        }
    }

    @Test
    void partsRollBySizeAndEachHasTheHeader() throws Exception {
        finish(start(Sinks.files(directory, new Table()).rollAtBytes(9), run), "a", "b", "c");
        assertThat(names()).hasSize(2).allMatch(name -> name.endsWith(".csv"));
        assertThat(Files.readString(directory.resolve(names().get(0)))).isEqualTo("id\r\na\r\nb\r\n");
        assertThat(lines()).containsExactly("id", "a", "b", "id", "c");
    }

    @Test
    void aPartStaysOpenForItsIntervalAndIsTruncatedOnRestore() throws Exception {
        FileSink<String> sink = Sinks.<String>files(directory).rollEvery(Duration.ofMinutes(1));
        TransactionalWriter<String> writer = start(sink, run);
        writer.write("a");
        writer.commit(writer.prepare(false, false));
        assertThat(lines()).isEmpty();
        writer.write("b");
        run.nowMillis += 60_000;
        writer.commit(writer.prepare(false, false));
        assertThat(names()).hasSize(1);

        writer.write("c");
        Object prepared = writer.prepare(false, false);
        writer.write("lost");
        writer.prepare(false, false);
        writer.close();
        start(sink, run.task(2, 0), prepared).close();
        start(sink, run.task(3, 0), prepared).close();
        assertThat(lines()).containsExactly("a", "b", "c");
    }

    @Test
    void anItemThatCannotBeWrittenIsABadRecord() throws Exception {
        TransactionalWriter<String> writer = start(Sinks.files(directory, (String item) -> item.substring(1)), run);
        assertThatThrownBy(() -> writer.write("")).isInstanceOf(BadRecordException.class);
        assertThatThrownBy(() -> writer.write("😀"))
                .isInstanceOf(BadRecordException.class)
                .hasMessageContaining("surrogate");
        finish(writer, "-" + "x".repeat(100_000), "-😀");
        assertThat(lines()).containsExactly("x".repeat(100_000), "😀");
    }

    @Test
    void aSingleFileAppearsWholeAcrossRestores() throws Exception {
        TransactionalWriter<String> writer = start(singleFile(), run);
        writer.write("a");
        Object prepared = writer.prepare(false, true);
        writer.commit(prepared);
        writer.write("lost");
        writer.prepare(false, false);
        writer.close();
        assertThat(lines()).isEmpty();

        writer = start(singleFile(), run.task(2, 0), prepared);
        writer.write("b");
        prepared = writer.prepare(true, false);
        writer.close();
        for (int execution = 3; execution < 5; execution++) {
            writer = start(singleFile(), run.task(execution, 0), prepared);
            prepared = writer.prepare(true, true);
            writer.commit(prepared);
            writer.close();
        }
        assertThat(names()).containsExactly("out.txt");
        assertThat(lines()).containsExactly("a", "b");
    }

    @Test
    void anExistingSingleFileIsRefusedAppendedToOrReplaced() throws Exception {
        Files.writeString(directory.resolve("out.txt"), "a");
        assertThatThrownBy(() -> start(singleFile(), run)).hasMessageContaining("exists already");
        finish(start(singleFile().append(), new FakeContext()), "b");
        assertThat(lines()).containsExactly("a", "b");
        finish(start(
                Sinks.files(directory.resolve("out.txt"), new Table())
                        .singleFile()
                        .replace(),
                new FakeContext()));
        assertThat(lines()).containsExactly("id");
    }

    @Test
    void appendingDoesNotReplaceWhatAnotherWriterHasAddedMeanwhile() throws Exception {
        Files.writeString(directory.resolve("out.txt"), "a\n");
        TransactionalWriter<String> slow = start(singleFile().append(), run);
        slow.write("slow");
        finish(start(singleFile().append(), new FakeContext()), "b");
        assertThatThrownBy(() -> finish(slow)).hasMessageContaining("has changed since");
        assertThat(lines()).containsExactly("a", "b");
    }

    @Test
    void theWrongKindOfPathIsRefused() throws Exception {
        Path file = Files.createFile(directory.resolve("file"));
        assertThatThrownBy(() -> Sinks.files(file).check(run)).hasMessageContaining("singleFile()");
        assertThatThrownBy(() -> Sinks.files(directory).singleFile().replace().check(run))
                .hasMessageContaining("not a regular file");
        assertThatThrownBy(() -> singleFile().rollAtBytes(1)).hasMessageContaining("cannot roll");
    }

    private record Table() implements OutputFormat<String> {
        @Override
        public String line(String item) {
            return item;
        }

        @Override
        public String header() {
            return "id";
        }

        @Override
        public String lineEnding() {
            return "\r\n";
        }

        @Override
        public String extension() {
            return ".csv";
        }
    }

    private FileSink<String> singleFile() {
        return Sinks.<String>files(directory.resolve("out.txt")).singleFile();
    }

    private static TransactionalWriter<String> start(FileSink<String> sink, FakeContext context, Object... prepared)
            throws Exception {
        sink.check(context);
        TransactionalWriter<String> writer = sink.open(context);
        writer.recover(List.of(prepared));
        return writer;
    }

    private static void finish(TransactionalWriter<String> writer, String... items) throws Exception {
        for (String item : items) {
            writer.write(item);
        }
        writer.commit(writer.prepare(true, true));
        writer.close();
    }

    private List<String> names() throws IOException {
        return Disk.local().list(directory);
    }

    private List<String> lines() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : names()) {
            if (!name.startsWith(".")) {
                lines.addAll(Files.readAllLines(directory.resolve(name)));
            }
        }
        return lines;
    }
}
