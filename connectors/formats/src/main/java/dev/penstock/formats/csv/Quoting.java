package dev.penstock.formats.csv;

/** Finds where a record ends. As in FastCSV, a quote opens a cell only if nothing but white space precedes it. */
record Quoting(char separator, char quote) {
    /** The text ends inside quotes. */
    static final int OPEN = -1;

    /** The index of the line break that ends the record at {@code from}, or the text's length, or {@link #OPEN}. */
    int endOfRecord(String text, int from, boolean quoted) {
        int i = quoted ? afterClosingQuote(text, from) : from;
        boolean startsCell = !quoted;
        while (i != OPEN && i < text.length()) {
            char c = text.charAt(i++);
            if (c == separator) {
                startsCell = true;
            } else if (c == '\r' || c == '\n') {
                return i - 1;
            } else if (c == quote && startsCell) {
                i = afterClosingQuote(text, i);
                startsCell = false;
            } else if (c > ' ') {
                startsCell = false;
            }
        }
        return i;
    }

    private int afterClosingQuote(String text, int from) {
        int i = text.indexOf(quote, from);
        while (i >= 0 && i + 1 < text.length() && text.charAt(i + 1) == quote) {
            i = text.indexOf(quote, i + 2);
        }
        return i < 0 ? OPEN : i + 1;
    }

    static int afterLineBreak(String text, int index) {
        return index + (text.startsWith("\r\n", index) ? 2 : 1);
    }
}
