package dev.penstock.formats;

/** Says why a text is no value of its type. The message goes on from the text: "is not a number". */
final class BadCell extends Exception {
    private final String remedy;

    BadCell(String reason) {
        this(reason, "");
    }

    BadCell(String reason, String remedy) {
        super(reason, null, false, false);
        this.remedy = remedy;
    }

    BadCell(String reason, Throwable cause) {
        super(reason + ": " + shorten(String.valueOf(cause.getMessage()), 200), cause, false, false);
        this.remedy = "";
    }

    /** A sentence that names the option of the CSV source that helps, after a space; or nothing. */
    String remedy() {
        return remedy.isEmpty() ? "" : " " + remedy;
    }

    static String shorten(String text) {
        return shorten(text, 80);
    }

    static String shorten(String text, int chars) {
        return text.length() <= chars ? text : text.substring(0, chars) + "...";
    }
}
