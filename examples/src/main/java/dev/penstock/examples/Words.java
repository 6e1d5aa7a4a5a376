package dev.penstock.examples;

import java.util.Iterator;
import java.util.Locale;
import java.util.NoSuchElementException;

/** The words of a line: its runs of Unicode letters, marks and digits, in lower case. */
final class Words implements Iterator<String> {
    private static final int WORD_CATEGORIES = 1 << Character.UPPERCASE_LETTER
            | 1 << Character.LOWERCASE_LETTER
            | 1 << Character.TITLECASE_LETTER
            | 1 << Character.MODIFIER_LETTER
            | 1 << Character.OTHER_LETTER
            | 1 << Character.NON_SPACING_MARK
            | 1 << Character.ENCLOSING_MARK
            | 1 << Character.COMBINING_SPACING_MARK
            | 1 << Character.DECIMAL_DIGIT_NUMBER;

    private final String line;
    private int start;

    private Words(String line) {
        this.line = line;
        this.start = endOfRun(0, /* inWord= */ false);
    }

    static Iterable<String> of(String line) {
        return () -> new Words(line);
    }

    @Override
    public boolean hasNext() {
        return start < line.length();
    }

    @Override
    public String next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        int end = endOfRun(start, /* inWord= */ true);
        String word = line.substring(start, end).toLowerCase(Locale.ROOT);
        start = endOfRun(end, /* inWord= */ false);
        return word;
    }

    private int endOfRun(int from, boolean inWord) {
        int index = from;
        while (index < line.length()) {
            int codePoint = line.codePointAt(index);
            if (isWordCharacter(codePoint) != inWord) {
                break;
            }
            index += Character.charCount(codePoint);
        }
        return index;
    }

    private static boolean isWordCharacter(int codePoint) {
        return (WORD_CATEGORIES >> Character.getType(codePoint) & 1) != 0;
    }
}
