package dev.penstock.formats.text;

/** Says why a text is no value of its type. The message goes on from the text: "is not a number". */
public final class BadCell extends Exception {
    private final String remedy;

    public BadCell(String reason) {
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
    public String remedy() {
        return remedy.isEmpty() ? "" : " " + remedy;
    }

    public static String shorten(String text) {
        return shorten(text, 80);
    }

    public static String shorten(String text, int chars) {
        return text.length() <= chars ? text : text.substring(0, chars) + "...";
    }
}
