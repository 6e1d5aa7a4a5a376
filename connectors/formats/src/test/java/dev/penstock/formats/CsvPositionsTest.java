package dev.penstock.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.job.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvPositionsTest {
    record Row(int id, String text) {}

    @TempDir
    Path directory;

    /** Reads a split to its end. With {@code restoring}, a new reader takes over at every position. */
    private static <T> List<T> drain(Source<T> source, Split split, boolean restoring) throws Exception {
        List<T> items = new ArrayList<>();
        SplitReader<T> reader = source.open(split, new Tasks(1));
        while (reader.hasNext()) {
            T item = reader.next();
            if (item != null) {
                items.add(item);
            }
            if (restoring && reader.hasPosition()) {
                Split rest = new Split(split.id(), reader.position());
                reader.close();
                reader = source.open(rest, new Tasks(1));
            }
        }
        assertThat(reader.isFinished() && reader.hasPosition()).isTrue();
        reader.close();
        return items;
    }

    @Test
    void aQuotedNewlineIsOneRowAtEveryRestorePosition() throws Exception {
        String text = "Title\n\nid,text\n1,\"a\n2,b\r\n\"\"\n\"\r\n\n3,5\" disk\n4,\"\n\n\"\r5,x\n6,\"id,text\nend\"";
        List<Row> rows = List.of(
                new Row(1, "a\n2,b\r\n\"\n"),
                new Row(3, "5\" disk"),
                new Row(4, "\n\n"),
                new Row(5, "x"),
                new Row(6, "id,text\nend"));
        for (Path file :
                List.of(Jobs.file(directory, text), Files.write(directory.resolve("in.gz"), Jobs.gzip(text)))) {
            Source<Row> source = Csv.source(file, Row.class);
            assertThat(drain(source, source.splits(new Tasks(1)).get(0), true)).isEqualTo(rows);
        }
    }

    @Test
    void repeatedHeadersAndTheWordTotalReadAlikeAtEveryRestorePosition() throws Exception {
        Source<?> source = Csv.rows(Jobs.file(directory, "w,n\ntotal,1\n\n\"a\nb\",2\nw,n\ntotal,3\nc,4\n"));
        assertThat(drain(source, source.splits(new Tasks(1)).get(0), true))
                .hasToString("[{w=total, n=1}, {w=a\nb, n=2}, {w=total, n=3}, {w=c, n=4}]");
    }

    @Test
    void sizeOfWhatIsLeftShowsProgress() throws Exception {
        Source<Row> source = Csv.source(Jobs.file(directory, "id,text\n1,a\n"), Row.class);
        assertThat(source.sizeFrom(source.splits(new Tasks(1)).get(0).position()))
                .isEqualTo(12);
    }

    @Test
    void aQuotedNewlineIsOneRowAtEverySplitOffset() throws Exception {
        String middle = "1,5\" disk\n2,\"a\n7,b\r\n\"\"\n8,\"\"c\n\"\r\n3,d\n";
        String half = "x".repeat(520 << 10);
        for (int offset = 0; offset <= middle.length(); offset++) {
            // The two halves are equally long, and the first ends after this much of the middle.
            String before = "id,text\n0," + half + "x".repeat(middle.length() - offset) + "\n";
            String after = "4," + half + "x".repeat(8 + offset) + "\n";
            Source<Row> source = Csv.source(Jobs.file(directory, before + middle + after), Row.class);
            List<Split> splits = source.splits(new Tasks(2));
            assertThat(splits).hasSize(2);
            List<Row> rows = new ArrayList<>(drain(source, splits.get(0), false));
            rows.addAll(drain(source, splits.get(1), false));
            assertThat(rows).map(Row::id).containsExactly(0, 1, 2, 3, 4);
            assertThat(rows.get(2).text).isEqualTo("a\n7,b\r\n\"\n8,\"c\n");
        }
    }

    @Test
    void parallelTasksAgreeOnLayoutSpellingAndLineNumbers() throws Exception {
        record Sale(LocalDate day, String note) {}
        String note = "n".repeat(200) + "\n" + "m".repeat(200);
        Path file = Jobs.file(
                directory,
                "Sales\nday;note\n31/01/2026;\n" + ("03/04/2026;\"" + note + "\"\n").repeat(6000) + "bad;\n");
        Source<Sale> source = Csv.source(file, Sale.class);
        assertThat(source.splits(new Tasks(4))).hasSize(4);
        Jobs.Outcome<Sale> outcome = Jobs.attempt(source, 4);
        assertThat(outcome.items())
                .hasSize(6001)
                .filteredOn(new Sale(LocalDate.of(2026, 4, 3), note)::equals)
                .hasSize(6000);
        assertThat(outcome.failures()).map(Failure::location).containsExactly("in.txt line 12004");
    }
}
