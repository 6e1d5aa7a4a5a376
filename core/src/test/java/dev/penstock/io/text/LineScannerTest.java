package dev.penstock.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.io.BadRecordException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LineScannerTest {
    @Test
    void everySplitOffsetAndReadSizeGivesEachLineOnce() throws Exception {
        for (String text : List.of("a\r\nb\r\nc", "\uFEFFa\r\nb\nc\n")) {
            byte[] bytes = text.getBytes(UTF_8);
            for (int cut = 1; cut <= bytes.length; cut++) {
                for (int readBytes = 1; readBytes <= bytes.length; readBytes++) {
                    List<String> lines = lines(scanner(bytes, 0, cut, readBytes, 100));
                    lines.addAll(lines(scanner(bytes, cut, Long.MAX_VALUE, readBytes, 100)));
                    assertThat(lines).as("cut %d, reads of %d", cut, readBytes).containsExactly("a", "b", "c");
                }
            }
        }
    }

    @Test
    void randomTextsSurviveARestoreAfterAnyLine() throws Exception {
        String[] pieces = {"a", "é", "\u000b", "Ċ", "😀", "\uFFFD", "\n", "\r\n", "xxxxxxxxxxx"};
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(60), 0, pieces.length).forEach(i -> text.append(pieces[i]));
            byte[] bytes = text.toString().getBytes(UTF_8);
            int limit = 1 + random.nextInt(30);
            List<String> lines = new ArrayList<>();
            long lineEnds = 0;
            LineScanner scanner = scanner(bytes, 0, Long.MAX_VALUE, 1 + random.nextInt(20), limit);
            while (scanner.hasNext()) {
                lines.add(nextOrMark(scanner));
                assertThat(scanner.lineNumber(lineEnds)).as("seed %d", seed).isEqualTo(lines.size());
                if (random.nextBoolean()) {
                    lineEnds += scanner.lineEnds();
                    scanner = scanner(
                            bytes, scanner.position().intValue(), Long.MAX_VALUE, 1 + random.nextInt(20), limit);
                }
            }
            assertThat(lines)
                    .as("seed %d", seed)
                    .isEqualTo(text.toString()
                            .lines()
                            .map(line -> line.getBytes(UTF_8).length > limit ? "bad" : line)
                            .toList());
        }
    }

    @Test
    void linesLongerThanTheBufferAreReadUpToTheLimit() throws Exception {
        String line = "x".repeat(300_000);
        byte[] bytes = (line + "\r\n" + line + "y\n" + line + line + "\nend").getBytes(UTF_8);
        assertThat(lines(scanner(bytes, 0, Long.MAX_VALUE, 1 << 20, line.length())))
                .containsExactly(line, "bad", "bad", "end");
    }

    @Test
    void anEndlessLineIsRefusedAtTheLimit() throws Exception {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 'x';
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                return length;
            }
        };
        LineScanner scanner = new LineScanner(
                ByteSupply.of(endless), "input", TextOptions.DEFAULT.withMaxLineBytes(100_000), 0, Long.MAX_VALUE);
        assertThat(scanner.hasNext()).isTrue();
        assertThatThrownBy(scanner::next).hasMessageContaining("offset 0 is longer than 100000 bytes");
    }

    private static LineScanner scanner(byte[] bytes, int from, long to, int readBytes, int maxLineBytes) {
        InputStream input = new ByteArrayInputStream(bytes, (int) LineScanner.inputOffset(from), bytes.length) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, readBytes));
            }
        };
        return new LineScanner(
                ByteSupply.of(input), "input", TextOptions.DEFAULT.withMaxLineBytes(maxLineBytes), from, to);
    }

    private static List<String> lines(LineScanner scanner) throws IOException {
        List<String> lines = new ArrayList<>();
        while (scanner.hasNext()) {
            lines.add(nextOrMark(scanner));
        }
        assertThat(scanner.isFinished()).isTrue();
        return lines;
    }

    private static String nextOrMark(LineScanner scanner) {
        try {
            return scanner.next();
        } catch (BadRecordException e) {
            return "bad";
        }
    }
}
