package dev.penstock.formats;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.StreamSource;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class WatchedFormatsTest {
    record Note(int id, String text) {}

    @TempDir
    Path input;

    @TempDir
    Path state;

    private final BlockingQueue<Note> notes = new LinkedBlockingQueue<>();

    @Test
    void csvRowsKeepTheirFilesHeaderAndWaitUntilWhole() throws Exception {
        append("a.csv", "id,text\n1,one\n2,\"two\n");
        append("b.csv", "text;id\n");
        try (Penstock engine = Penstock.embedded()) {
            Job job = start(engine, Csv.source(input, "*.csv", Note.class).watch());
            assertThat(notes.take()).isEqualTo(new Note(1, "one"));
            job.suspend();
            append("a.csv", "lines\"\n");
            Files.move(input.resolve("a.csv"), input.resolve("a.csv.1"));
            job.resume();
            assertThat(notes.take()).isEqualTo(new Note(2, "two\nlines"));
            append("b.csv", "three;3\n");
            assertThat(notes.take()).isEqualTo(new Note(3, "three"));
            append("a.csv", "text,id\nfour,4\n");
            assertThat(notes.take()).isEqualTo(new Note(4, "four"));
            job.suspend();
            assertThat(notes).isEmpty();
        }
    }

    @Test
    void aJsonLineWaitsForItsEnding() throws Exception {
        append("a.jsonl", "{\"id\":1,\"text\":\"one\"}\n{\"id\":2,");
        try (Penstock engine = Penstock.embedded()) {
            Job job = start(engine, JsonLines.source(input, Note.class).watch());
            assertThat(notes.take()).isEqualTo(new Note(1, "one"));
            job.suspend();
            append("a.jsonl", "\"text\":\"two\"}\n");
            job.resume();
            assertThat(notes.take()).isEqualTo(new Note(2, "two"));
        }
    }

    private Job start(Penstock engine, StreamSource<Note> source) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(source).withoutTimestamps().writeTo(Sinks.forEach(notes::add));
        return engine.newJob(pipeline, new JobConfig().setName("notes").setCheckpointDirectory(state));
    }

    private void append(String name, String text) throws IOException {
        Files.writeString(input.resolve(name), text, CREATE, APPEND);
    }
}
