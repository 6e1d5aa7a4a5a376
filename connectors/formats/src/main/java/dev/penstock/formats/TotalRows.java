package dev.penstock.formats;

import java.util.regex.Pattern;

/** What to do with a row that starts with "Total", goes on with numbers only, and has an empty cell or ends the file. */
public enum TotalRows {
    /** It is a bad record, since adding it to the others would count everything twice. The default. */
    REFUSE,
    /** It is left out. */
    SKIP,
    /** It is a row like any other. */
    KEEP;

    private static final Pattern LABEL = Pattern.compile("(?i)(grand |sub-?)?totals?:?");

    static boolean isLabel(String cell) {
        return cell.length() >= 5
                && cell.length() <= 13
                && "TtGgSs".indexOf(cell.charAt(0)) >= 0
                && LABEL.matcher(cell).matches();
    }
}
