package dev.penstock.formats.text;

import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A time of day, with the offset and the region that its text gave, if any. */
record TimeText(
        LocalTime time,
        @Nullable ZoneOffset offset,
        @Nullable ZoneId region) {
    static final TimeText MIDNIGHT = new TimeText(LocalTime.MIDNIGHT, null, null);

    private static final Pattern TIME = Pattern.compile(
            "(?:T|,?\\h+)?(?<h>\\d\\d?):(?<m>\\d\\d)(?::(?<s>\\d\\d)(?:[.,](?<f>\\d{1,9}))?)?\\h*(?<half>[AP]M)?\\h*"
                    + "(?<utc>Z|UTC|GMT)?(?<offset>[+-]\\d\\d(?::?\\d\\d(?::\\d\\d)?)?)?(?:\\[(?<region>.{1,64})])?",
            Pattern.CASE_INSENSITIVE);

    /** Reads the text from {@code from} to its end. */
    static TimeText parse(String text, int from) throws BadCell {
        TimeText common = from > 0 ? parseCommon(text, from) : null;
        if (common != null) {
            return common;
        }
        Matcher time = TIME.matcher(text).region(from, text.length());
        if (!time.matches()) {
            throw new BadCell("has no time in a known spelling", "Give a function for it with parser(field, ...).");
        }
        int hour = Integer.parseInt(time.group("h"));
        if (time.group("half") != null) {
            hour = hour > 12 ? -1 : hour % 12 + (time.group("half").equalsIgnoreCase("PM") ? 12 : 0);
        }
        String fraction = Objects.requireNonNullElse(time.group("f"), "");
        String offset = Objects.requireNonNullElse(time.group("offset"), time.group("utc") == null ? "" : "Z");
        return new TimeText(
                LocalTime.of(
                        hour,
                        Integer.parseInt(time.group("m")),
                        Integer.parseInt(Objects.requireNonNullElse(time.group("s"), "0")),
                        Integer.parseInt(fraction + "0".repeat(9 - fraction.length()))),
                offset.isEmpty() ? null : ZoneOffset.of(offset),
                time.group("region") == null ? null : ZoneId.of(time.group("region")));
    }

    /** Reads {@code T10:15:30}, with any fraction and Z, several times faster than the pattern. Null for other text. */
    private static @Nullable TimeText parseCommon(String text, int from) {
        boolean utc = text.charAt(text.length() - 1) == 'Z';
        int places = text.length() - (utc ? 1 : 0) - from - 10;
        if (places < -1
                || places == 0
                || places > 9
                || (text.charAt(from) != 'T' && text.charAt(from) != ' ')
                || text.charAt(from + 3) != ':'
                || text.charAt(from + 6) != ':'
                || (places > 0 && text.charAt(from + 9) != '.')) {
            return null;
        }
        int hour = digits(text, from + 1, 2);
        int minute = digits(text, from + 4, 2);
        int second = digits(text, from + 7, 2);
        int nanos = places > 0 ? digits(text, from + 10, places) : 0;
        if ((hour | minute | second | nanos) < 0) {
            return null;
        }
        for (int i = places; i < 9; i++) {
            nanos *= 10;
        }
        return new TimeText(LocalTime.of(hour, minute, second, nanos), utc ? ZoneOffset.UTC : null, null);
    }

    /** The number that {@code count} digits make, or -1 if they are not all there. */
    static int digits(String text, int from, int count) {
        int value = 0;
        for (int i = from; i < from + count; i++) {
            int digit = i < text.length() ? text.charAt(i) - '0' : -1;
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }
}
