package dev.penstock.formats.csv;

import dev.penstock.formats.text.NumberText;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The header of a file, which tells whether a later row repeats it, as in files that were joined with {@code cat}. */
final class Header {
    /** No row repeats this one. */
    static final Header NONE = new Header(List.of(), false);

    enum Likeness {
        NONE,
        SAME,
        OTHER_CASE,
        OTHER_ORDER
    }

    private final List<String> names;
    private final boolean startsQuoted;
    private final Set<String> namesInAnyCase = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** Rules out nearly every row by its first character. */
    private final BitSet initials = new BitSet();

    /** A header of numbers alone, such as years, cannot be told from data, and so is never taken as repeated. */
    Header(List<String> names, boolean startsQuoted) {
        this.names = names.stream().allMatch(NumberText::isNumber) ? List.of() : names;
        this.startsQuoted = startsQuoted;
        namesInAnyCase.addAll(this.names);
        for (String name : this.names) {
            initials.set(Character.toLowerCase(initial(name)));
            initials.set(Character.toUpperCase(initial(name)));
        }
    }

    private static char initial(String text) {
        return text.isEmpty() ? 0 : text.charAt(0);
    }

    boolean hasName(String text) {
        return initials.get(initial(text)) && namesInAnyCase.contains(text);
    }

    /** Quotes around just its first cell mark a row as data. That is how an exact sink writes one that is like the header. */
    Likeness likenessOf(Cells row) {
        int width = names.size();
        if (!hasName(row.get(0))
                || row.size() < width
                || !row.isBlankFrom(width)
                || (row.isQuoted(0) && !startsQuoted && (width == 1 || !row.areAllQuoted()))) {
            return Likeness.NONE;
        }
        List<String> cells = row.toList().subList(0, width);
        if (cells.equals(names)) {
            return Likeness.SAME;
        } else if (IntStream.range(0, width).allMatch(i -> cells.get(i).equalsIgnoreCase(names.get(i)))) {
            return Likeness.OTHER_CASE;
        }
        Set<String> found = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        found.addAll(cells);
        return found.equals(namesInAnyCase) ? Likeness.OTHER_ORDER : Likeness.NONE;
    }
}
