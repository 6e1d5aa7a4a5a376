package dev.penstock.formats.csv;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the separator and the header of a file.
 *
 * <p>For a class, the header is the first row that names its fields under some separator. Otherwise the separator is
 * the one under which most rows have the same width, unless the cells show it to be part of their text. Where two fit
 * equally well, the file is refused.
 */
final class LayoutFinder {
    private static final String SEPARATORS = ",;\t|";
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=(.)\"?");

    private LayoutFinder() {}

    static Layout find(Head head, Target<?> target, CsvOptions options) {
        Matcher stated = SEPARATOR_LINE.matcher(head.text().lines().findFirst().orElse(""));
        boolean isStated = stated.matches();
        String separators =
                options.separator != null ? options.separator.toString() : isStated ? stated.group(1) : SEPARATORS;
        int firstRow = Objects.requireNonNullElse(options.skipRows, isStated ? 1 : 0);
        List<Reading> readings = separators
                .chars()
                .filter(separator -> separator != options.quote)
                .mapToObj(separator -> new Reading(head, (char) separator, firstRow, options))
                .sorted(Comparator.comparingLong((Reading reading) -> -reading.fit())
                        .thenComparingInt(reading -> -reading.usualWidth()))
                .toList();
        if (options.columns != null) {
            return underColumns(options.columns, readings, separators.charAt(0));
        }
        Layout layout = readings.stream()
                .flatMap(reading -> reading.namingFields(target).stream())
                .min(Comparator.comparingInt(Layout::rowsAboveData)
                        .thenComparingInt(found -> -found.names().size()))
                .orElseGet(() -> evident(readings).byShape());
        return layout.names().size() > 1 ? layout : layout.withSeparator(separators.charAt(0));
    }

    private static Layout underColumns(List<String> columns, List<Reading> readings, char usualSeparator) {
        if (columns.size() == 1) {
            return readings.get(0).under(columns).withSeparator(usualSeparator);
        }
        List<Reading> asWide = readings.stream()
                .filter(reading -> reading.usualWidth() == columns.size()
                        && reading.fit() == readings.get(0).fit())
                .toList();
        return evident(asWide.isEmpty() ? readings : asWide).under(columns);
    }

    /** Chooses among readings that come with the best fit first. */
    private static Reading evident(List<Reading> readings) {
        List<Reading> left = readings.stream()
                .filter(reading -> readings.stream().noneMatch(other -> other.rulesOut(reading)))
                .toList();
        List<Reading> rivals = left.isEmpty() ? readings : left;
        Reading best = rivals.get(0);
        if (rivals.size() > 1 && best.fit() > 0 && rivals.get(1).fit() == best.fit()) {
            throw new IllegalArgumentException("it is not clear whether the separator is " + spelled(best) + " or "
                    + spelled(rivals.get(1)) + ", since both fit its rows. Say which with separator(...).");
        }
        return best;
    }

    private static String spelled(Reading reading) {
        return reading.separator() == '\t' ? "'\\t'" : "'" + reading.separator() + "'";
    }
}
