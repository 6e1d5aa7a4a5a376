package dev.penstock.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.job.Failure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvBadInputTest {
    record Row(String name, int count) {}

    @TempDir
    Path directory;

    private CsvSource<Row> source(String text) throws IOException {
        return Csv.source(Jobs.file(directory, text), Row.class);
    }

    @Test
    void aBadRowFailsTheJobWithItsFileAndLine() {
        assertThatThrownBy(() -> Jobs.read(source("name,count\na,1\nb,2x\n")))
                .hasMessageContainingAll("in.txt line 3", "\"2x\" in column count is not a number", "failures()");
    }

    @Test
    void badRowsGoToFailuresWithTheirTextAndFirstLine() throws IOException {
        Jobs.Outcome<Row> outcome =
                Jobs.attempt(source("name,count\n\"a\nb\",x\nc\nd,1,2\n\"e\"f,1\ng,7\n\"h,1\ni,2\n"));
        assertThat(outcome.items()).containsExactly(new Row("g", 7));
        assertThat(outcome.failures())
                .map(Failure::item)
                .containsExactly("\"a\nb\",x", "c", "d,1,2", "\"e\"f,1", "\"h,1\ni,2\n");
        assertThat(outcome.messages())
                .zipSatisfy(
                        List.of(
                                "line 2: \"x\"",
                                "line 4: the row has 1 cell",
                                "line 5: the row has 3",
                                "line 6: text follows",
                                "line 8: a quote"),
                        (message, start) -> assertThat(message).startsWith("in.txt " + start));
    }

    @Test
    void linesThatEndInCrAreCounted() throws IOException {
        assertThat(Jobs.attempt(source("name,count\r\"a\rb\",1\r\rc,x\r"))
                        .failures()
                        .get(0)
                        .location())
                .isEqualTo("in.txt line 5");
    }

    @Test
    void invalidBytesSpoilOneRowAndNameTheCharsetOption() throws IOException {
        Path file = Files.writeString(
                directory.resolve("in.txt"), "name,count\n\"é\nx\",1\nb,2\n", StandardCharsets.ISO_8859_1);
        Jobs.Outcome<Row> outcome = Jobs.attempt(Csv.source(file, Row.class));
        assertThat(outcome.items()).containsExactly(new Row("b", 2));
        assertThat(outcome.messages()).singleElement().asString().contains("line 2", "charset");
        assertThat(Jobs.read(Csv.source(file, Row.class).charset(StandardCharsets.ISO_8859_1)))
                .contains(new Row("é\nx", 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16"})
    void aHeaderInAnotherEncodingFailsTheJob(String charset) throws IOException {
        Path file = Files.writeString(
                directory.resolve("in.txt"), "Title\nname,count,größe\na,1,2\n", Charset.forName(charset));
        assertThatThrownBy(() -> Jobs.attempt(Csv.source(file, Row.class)))
                .hasMessageContainingAll("in.txt", "charset");
        assertThatThrownBy(() -> Jobs.attempt(Csv.rows(file))).hasMessageContainingAll("in.txt", "charset");
        assertThat(Jobs.read(Csv.source(file, Row.class).charset(Charset.forName(charset))))
                .containsExactly(new Row("a", 1));
    }

    @Test
    void aQuoteThatNeverClosesStopsAtTheLimit() throws IOException {
        CsvSource<Row> source =
                source("name,count\n\"a,1\n" + "b,2\n".repeat(100)).maxLineBytes(100);
        assertThatThrownBy(() -> Jobs.attempt(source)).hasMessageContainingAll("in.txt line 2", "singleLineRows()");
        Jobs.Outcome<Row> outcome = Jobs.attempt(source.singleLineRows());
        assertThat(outcome.items()).hasSize(100);
        assertThat(outcome.failures()).hasSize(1);
    }

    @Test
    void aLongCellIsReadUpToTheLimit() throws IOException {
        CsvSource<Row> source = source("name,count\n" + "a".repeat(1 << 20) + ",1\nb,2\n");
        assertThat(Jobs.read(source).get(0).name).hasSize(1 << 20);
        Jobs.Outcome<Row> outcome = Jobs.attempt(source.maxLineBytes(1000));
        assertThat(outcome.items()).containsExactly(new Row("b", 2));
        assertThat(outcome.messages()).singleElement().asString().contains("line 2", "maxLineBytes");
    }

    @Test
    @org.junit.jupiter.api.condition.DisabledOnOs(org.junit.jupiter.api.condition.OS.WINDOWS)
    void aPipeIsReadLikeAFile() throws Exception {
        Path pipe = directory.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        String text = "Title\r\nname;count\r\nx;x\r\n"
                + "\"a\r\nb\";1.000\r\n".repeat(200).replaceFirst("1.000", "1000,0") + "y;y";
        FutureTask<Path> writer = new FutureTask<>(() -> Files.writeString(pipe, text));
        new Thread(writer).start();
        Jobs.Outcome<Row> outcome = Jobs.attempt(Csv.source(pipe, Row.class));
        writer.get();
        assertThat(outcome.items()).hasSize(200).containsOnly(new Row("a\r\nb", 1000));
        assertThat(outcome.failures()).map(Failure::location).containsExactly("pipe line 3", "pipe line 404");
    }
}
