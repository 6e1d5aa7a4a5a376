package dev.penstock.benchmarks.input;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The words of a line, one at a time: the tokenizer of every engine's word count. */
public final class Words {
    private final String line;
    private int start;

    public Words(String line) {
        this.line = line;
    }

    public static void forEach(String line, Consumer<String> action) {
        Words words = new Words(line);
        for (String word = words.next(); word != null; word = words.next()) {
            action.accept(word);
        }
    }

    /** Returns null after the last word. */
    public @Nullable String next() {
        if (start >= line.length()) {
            return null;
        }
        int space = line.indexOf(' ', start);
        int end = space < 0 ? line.length() : space;
        String word = line.substring(start, end);
        start = end + 1;
        return word;
    }
}
