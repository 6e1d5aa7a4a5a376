package dev.penstock.formats.text;

import dev.penstock.formats.DateOrder;
import dev.penstock.formats.csv.CsvOptions;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the dates and times of one column, however they are spelled. The JVM's zone and locale are never used. */
public final class DateText {
    public static final Set<Class<?>> TYPES = Set.of(
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            Instant.class,
            OffsetDateTime.class,
            ZonedDateTime.class);

    private static final String WEEKDAY = "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?";
    private static final String DAY = "(?<d>\\d\\d?)(?:st|nd|rd|th)?";
    private static final String YEAR = "(?<y>\\d{4}|\\d\\d)(?!\\d)";
    private static final Pattern IN_DIGITS = pattern("(?<d>\\d\\d?)(?<gap>[-/.]) ?(?<m>\\d\\d?)\\k<gap> ?" + YEAR);
    private static final List<Pattern> UNAMBIGUOUS = List.of(
            pattern("(?<y>\\d{4}|[+-]\\d{4,9})[-/.](?<m>\\d\\d?)[-/.](?<d>\\d\\d?)(?!\\d)"),
            pattern("(?<y>(?:1[89]|2[01])\\d\\d)(?<m>\\d\\d)(?<d>\\d\\d)(?![\\d.])"),
            pattern(WEEKDAY + DAY + "[-/. ]{0,2}(?<m>[a-z]{3,9})[-/., ]{0,2}" + YEAR),
            pattern(WEEKDAY + "(?<m>[a-z]{3,9})\\.? " + DAY + ",? " + YEAR));
    private static final Pattern EPOCH = pattern("[1-9]\\d{9}(\\.\\d{1,9})?|[1-9]\\d{11,12}(\\.\\d{1,6})?");
    private static final Pattern DAY_NUMBER = pattern("\\d{5}([.,]\\d+)?");

    private final CsvOptions options;
    private final Supplier<Set<DateOrder>> evidence;

    /** Where the date that was read last ends. */
    private int dateEnd;

    public DateText(CsvOptions options, Supplier<Set<DateOrder>> evidence) {
        this.options = options;
        this.evidence = evidence;
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    /** The order of day and month, if the text starts with a date that allows only one. */
    public static @Nullable DateOrder evidentOrder(String text) {
        Matcher date = IN_DIGITS.matcher(text);
        if (!date.lookingAt()) {
            return null;
        }
        boolean firstIsDay = Integer.parseInt(date.group("d")) > 12;
        boolean secondIsDay = Integer.parseInt(date.group("m")) > 12;
        return firstIsDay == secondIsDay ? null : firstIsDay ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    public CellParser parserOf(Class<?> type) {
        return text -> {
            try {
                return type == LocalTime.class ? withoutZone(TimeText.parse(text, 0)) : dated(text, type);
            } catch (DateTimeException e) {
                throw new BadCell("does not exist", e);
            }
        };
    }

    private Object dated(String text, Class<?> type) throws BadCell {
        if (type != LocalDate.class && type != LocalDateTime.class && isEpoch(text)) {
            Instant instant = epoch(new BigDecimal(text));
            return type == Instant.class
                    ? instant
                    : as(type, instant.atZone(Objects.requireNonNullElse(options.zone, ZoneOffset.UTC)));
        }
        LocalDate date = date(text);
        TimeText time = dateEnd == text.length() ? TimeText.MIDNIGHT : TimeText.parse(text, dateEnd);
        if (type == LocalDate.class) {
            if (!time.time().equals(LocalTime.MIDNIGHT)) {
                throw new BadCell("has a time, which a LocalDate cannot hold");
            }
            return date;
        } else if (type == LocalDateTime.class) {
            return date.atTime(withoutZone(time));
        }
        ZoneId zone = time.region() != null ? time.region() : time.offset() != null ? time.offset() : options.zone;
        if (zone == null) {
            throw new BadCell(
                    "has no offset from UTC", "Give its zone with zone(...), or declare the field as LocalDateTime.");
        }
        if (dateEnd == text.length()) {
            return as(type, date.atStartOfDay(zone));
        }
        LocalDateTime local = date.atTime(time.time());
        return as(
                type,
                time.offset() == null ? onlyMoment(local, zone) : ZonedDateTime.ofInstant(local, time.offset(), zone));
    }

    /** Whether the text is a number of epoch seconds or milliseconds, as its digits show. */
    public static boolean isEpoch(String text) {
        return text.indexOf('-') < 0 && EPOCH.matcher(text).matches();
    }

    private static Instant epoch(BigDecimal number) {
        BigDecimal seconds = number.precision() - number.scale() == 10 ? number : number.movePointLeft(3);
        return Instant.ofEpochSecond(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    }

    /** Where clocks change, a local time is two moments or none. Rows are read in parallel, so their order cannot tell. */
    private static ZonedDateTime onlyMoment(LocalDateTime local, ZoneId zone) throws BadCell {
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        if (change == null) {
            return local.atZone(zone);
        }
        throw new BadCell(
                change.isGap()
                        ? "does not exist in " + zone + ", whose clocks skip that time"
                        : "is ambiguous: the clocks of " + zone + " show it twice, at " + change.getOffsetBefore()
                                + " and at " + change.getOffsetAfter(),
                "Write its offset after it, give a fixed offset with zone(...) if the file ignores summer time, or"
                        + " declare the field as LocalDateTime.");
    }

    private static Object as(Class<?> type, ZonedDateTime zoned) {
        return type == Instant.class
                ? zoned.toInstant()
                : type == OffsetDateTime.class ? zoned.toOffsetDateTime() : zoned;
    }

    private static LocalTime withoutZone(TimeText time) throws BadCell {
        if (time.offset() != null || time.region() != null) {
            throw new BadCell(
                    "has an offset from UTC, which its field cannot hold", "Declare it as Instant or OffsetDateTime.");
        }
        return time.time();
    }

    private LocalDate date(String text) throws BadCell {
        if (text.length() >= 10 && text.charAt(4) == '-' && text.charAt(7) == '-' && TimeText.digits(text, 10, 1) < 0) {
            int year = TimeText.digits(text, 0, 4);
            int month = TimeText.digits(text, 5, 2);
            int day = TimeText.digits(text, 8, 2);
            if ((year | month | day) >= 0) {
                dateEnd = 10;
                return LocalDate.of(year, month, day);
            }
        }
        Matcher date = IN_DIGITS.matcher(text);
        if (date.lookingAt()) {
            return order(date) == DateOrder.DAY_FIRST ? build(date, "m", "d") : build(date, "d", "m");
        }
        for (Pattern pattern : UNAMBIGUOUS) {
            if (date.usePattern(pattern).lookingAt()) {
                return build(date, "m", "d");
            }
        }
        throw DAY_NUMBER.matcher(text).matches()
                ? new BadCell(
                        "is not a date, but may be a spreadsheet's day number",
                        "Format the column as dates and save it again.")
                : new BadCell("is not a date in a known spelling", "Give a function for it with parser(field, ...).");
    }

    /** Dates with dots have the day first, unless the file shows otherwise. */
    private DateOrder order(Matcher date) throws BadCell {
        if (options.dateOrder != null) {
            return options.dateOrder;
        }
        int first = Integer.parseInt(date.group("d"));
        int second = Integer.parseInt(date.group("m"));
        if (first > 12 || second > 12 || first == second) {
            return first > 12 ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
        }
        Set<DateOrder> orders = evidence.get();
        if (orders.size() == 1) {
            return orders.iterator().next();
        } else if (orders.isEmpty() && date.group("gap").equals(".")) {
            return DateOrder.DAY_FIRST;
        }
        throw new BadCell(
                "is ambiguous: the day or the month may come first",
                "Say which with dateOrder(DateOrder.DAY_FIRST) or dateOrder(DateOrder.MONTH_FIRST).");
    }

    private LocalDate build(Matcher date, String monthGroup, String dayGroup) throws BadCell {
        dateEnd = date.end();
        int year = Integer.parseInt(date.group("y"));
        if (date.group("y").length() == 2) {
            if (options.firstTwoDigitYear == null) {
                throw new BadCell(
                        "has a year of two digits",
                        "Say which century is meant with twoDigitYearsFrom(1970), for instance.");
            }
            year = options.firstTwoDigitYear + Math.floorMod(year - options.firstTwoDigitYear, 100);
        }
        return LocalDate.of(year, month(date.group(monthGroup)), Integer.parseInt(date.group(dayGroup)));
    }

    private static int month(String text) throws BadCell {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        for (Month month : Month.values()) {
            if (month.name().regionMatches(true, 0, text, 0, text.length())) {
                return month.getValue();
            }
        }
        throw new BadCell("has no English month name", "Give a function for it with parser(field, ...).");
    }
}
