package dev.penstock.cli;

/** Names, positions and failures hold users' text and their input's, which must not steer the terminal. */
final class Printable {
    private Printable() {}

    /** The text as one line. */
    static String line(Object text) {
        return text.toString().replaceAll("\\p{Cc}", "?");
    }

    /** The text with its line ends and tabs. */
    static String lines(String text) {
        return text.replace("\r\n", "\n").replaceAll("[\\p{Cc}&&[^\n\t]]", "?");
    }
}
