package dev.penstock.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class WordsTest {
    @Test
    void wordsAreRunsOfLettersMarksAndDigits() {
        assertThat(Words.of(" Don't re_run 2X: cafe\u0301, ΟΔΟΣ 𐐀!"))
                .containsExactly("don", "t", "re", "run", "2x", "cafe\u0301", "οδος", "𐐨");
    }

    @Test
    void agreesWithARegularExpressionOnRandomText() {
        Pattern word = Pattern.compile("[\\p{L}\\p{M}\\p{Nd}]+");
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            String line = new String(random.ints(40, 0, 1 << (7 + i % 11)).toArray(), 0, 40);
            assertThat(Words.of(line))
                    .containsExactlyElementsOf(word.matcher(line)
                            .results()
                            .map(match -> match.group().toLowerCase(Locale.ROOT))
                            .toList());
        }
    }
}
