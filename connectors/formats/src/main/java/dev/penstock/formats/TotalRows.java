package dev.penstock.formats;

import java.util.regex.Pattern;

/**
 * What to do with a row of totals: one that starts with "Total", goes on with numbers only, and ends the table. With a
 * label that is more than that word, such as "Subtotal" or "Total:", and an empty cell, it may stand anywhere.
 */
public enum TotalRows {
    /** It is a bad record, since adding it to the others would count everything twice. The default. */
    REFUSE,
    /** It is left out. */
    SKIP,
    /** It is a row like any other. */
    KEEP;

    private static final Pattern LABEL = Pattern.compile("(?i)(grand |sub-?)?totals?:?");

    public static boolean isLabel(String cell) {
        return cell.length() >= 5
                && cell.length() <= 13
                && "TtGgSs".indexOf(cell.charAt(0)) >= 0
                && LABEL.matcher(cell).matches();
    }

    /** Whether a label marks totals also in the middle of a table. The bare word may be data, as in a count of words. */
    public boolean marksSubtotals(String label) {
        return !label.matches("(?i)totals?") || (this == SKIP && label.charAt(0) == 'T');
    }
}
