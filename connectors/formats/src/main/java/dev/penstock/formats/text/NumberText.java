package dev.penstock.formats.text;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one column, however they are spelled. It never rounds a whole number. */
public final class NumberText {
    public static final Set<Class<?>> TYPES = Set.of(
            Long.class,
            Integer.class,
            Short.class,
            Byte.class,
            BigInteger.class,
            Double.class,
            Float.class,
            BigDecimal.class);

    private static final int MAX_CHARS = 1000;
    private static final Pattern WITH_POINT = grammar('.', ',');
    private static final Pattern WITH_COMMA = grammar(',', '.');
    private static final Pattern CURRENCY = Pattern.compile(" ?\\p{Sc} ?");
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, 18)
            .mapToDouble(n -> Double.parseDouble("1e" + n))
            .toArray();

    /** From here on, spreadsheets save a whole number in scientific notation and drop its last digits. */
    private static final int ROUNDED_DIGITS = 12;

    private final @Nullable Character statedMark;
    private final Supplier<Set<Character>> evidence;
    private final boolean presumesPoint;

    // What scan found.
    private long digits;
    private int scale;

    public NumberText(@Nullable Character statedMark, Supplier<Set<Character>> evidence, boolean presumesPoint) {
        this.statedMark = statedMark;
        this.evidence = evidence;
        this.presumesPoint = presumesPoint;
    }

    private static Pattern grammar(char mark, char other) {
        String gap = "[" + other + " '\u2019]";
        return Pattern.compile("[+-]?(?=[" + mark + "]?\\d)(?:\\d*|[1-9]\\d{0,2}(?:" + gap + "\\d{2,3})*" + gap
                + "\\d{3})(?:[" + mark + "]\\d*)?(?:[eE][+-]?\\d{1,4})?");
    }

    public static boolean isNumber(String text) {
        String tidy = tidy(text);
        return WITH_POINT.matcher(tidy).matches() || WITH_COMMA.matcher(tidy).matches();
    }

    /** The decimal mark, if the text is a number under only one of the two. */
    public static @Nullable Character evidentMark(String text) {
        String tidy = tidy(text);
        boolean point = WITH_POINT.matcher(tidy).matches();
        return point == WITH_COMMA.matcher(tidy).matches() ? null : Character.valueOf(point ? '.' : ',');
    }

    /** Brings digits, spaces and signs to their plain form, and drops a currency symbol. */
    private static String tidy(String text) {
        if (text.length() > MAX_CHARS || text.chars().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)) {
            return "";
        }
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('\u2212', '-');
        plain = CURRENCY.matcher(plain).replaceFirst("").strip();
        if (plain.startsWith("(") && plain.endsWith(")")) {
            return "-" + plain.substring(1, plain.length() - 1);
        }
        return plain.endsWith("-") ? "-" + plain.substring(0, plain.length() - 1) : plain;
    }

    public CellParser parserOf(Class<?> type) {
        if (type == Long.class) {
            return text -> whole(text, Long.MIN_VALUE, Long.MAX_VALUE);
        } else if (type == Integer.class) {
            return text -> (int) whole(text, Integer.MIN_VALUE, Integer.MAX_VALUE);
        } else if (type == Short.class) {
            return text -> (short) whole(text, Short.MIN_VALUE, Short.MAX_VALUE);
        } else if (type == Byte.class) {
            return text -> (byte) whole(text, Byte.MIN_VALUE, Byte.MAX_VALUE);
        } else if (type == BigInteger.class) {
            return this::bigInteger;
        } else if (type == Double.class) {
            return this::toDouble;
        } else if (type == Float.class) {
            return text -> (float) floating(text, Float::parseFloat);
        }
        return text -> scan(text) ? BigDecimal.valueOf(digits, scale) : new BigDecimal(plain(text, presumesPoint));
    }

    /** The quick way, for up to 18 characters of digits with a sign and a mark that is known to be the decimal one. */
    private boolean scan(String text) {
        int length = text.length();
        int first = text.charAt(0) == '-' ? 1 : 0;
        if (length > 18 || first == length) {
            return false;
        }
        long value = 0;
        int markAt = -1;
        for (int i = first; i < length; i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                value = value * 10 + (c - '0');
            } else if (markAt < 0 && i > first && (c == '.' || c == ',')) {
                markAt = i;
            } else {
                return false;
            }
        }
        digits = first == 1 ? -value : value;
        scale = markAt < 0 ? 0 : length - markAt - 1;
        if (markAt < 0) {
            return true;
        }
        boolean mayGroup = scale == 3 && markAt - first <= 3 && text.charAt(first) != '0';
        return (statedMark == null && !mayGroup) || knownMark(presumesPoint) == text.charAt(markAt);
    }

    /** Zero if it is not known. */
    private char knownMark(boolean presumePoint) {
        if (statedMark != null) {
            return statedMark;
        }
        Set<Character> marks = evidence.get();
        if (marks.isEmpty()) {
            return presumePoint ? '.' : 0;
        }
        return marks.size() > 1 ? 0 : marks.contains('.') ? '.' : ',';
    }

    /** The number as Java spells it. */
    private String plain(String text, boolean presumePoint) throws BadCell {
        String tidy = tidy(text);
        boolean point =
                !Objects.equals(statedMark, ',') && WITH_POINT.matcher(tidy).matches();
        boolean comma =
                !Objects.equals(statedMark, '.') && WITH_COMMA.matcher(tidy).matches();
        if (!point && !comma) {
            throw new BadCell(
                    "is not a number"
                            + (statedMark != null && isNumber(text)
                                    ? " with the decimal mark '" + statedMark + "'"
                                    : ""),
                    text.chars().anyMatch(Character::isDigit) && !text.startsWith("#")
                            ? ""
                            : "If it stands for no value, name it with nullValues(...).");
        }
        char mark = point ? '.' : ',';
        if (point && comma && (tidy.contains(".") || tidy.contains(","))) {
            mark = knownMark(presumePoint && tidy.contains("."));
            if (mark == 0) {
                throw new BadCell(
                        "is ambiguous: its mark may start decimals or group thousands",
                        "Say which is the decimal mark with decimalMark('.') or decimalMark(',').");
            }
        }
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < tidy.length(); i++) {
            char c = tidy.charAt(i);
            if (c == mark || "., '\u2019".indexOf(c) < 0) {
                plain.append(c == mark ? '.' : c);
            }
        }
        return plain.toString();
    }

    private long whole(String text, long min, long max) throws BadCell {
        if (scan(text) && scale == 0 && digits >= min && digits <= max) {
            return digits;
        }
        BigInteger value = bigInteger(text);
        if (value.bitLength() >= Long.SIZE || value.longValue() < min || value.longValue() > max) {
            throw new BadCell("is not between " + min + " and " + max, "Give the field a wider type.");
        }
        return value.longValue();
    }

    private BigInteger bigInteger(String text) throws BadCell {
        BigDecimal value = new BigDecimal(plain(text, /* presumePoint= */ false));
        if (value.scale() < 0 && value.precision() - value.scale() >= ROUNDED_DIGITS) {
            throw new BadCell(
                    "has lost its last digits in scientific notation", "In a spreadsheet, format the column as text.");
        }
        try {
            return value.toBigIntegerExact();
        } catch (ArithmeticException e) {
            throw new BadCell("is not a whole number");
        }
    }

    /** Where digits and divisor are both exact as doubles, one division rounds correctly. */
    private double toDouble(String text) throws BadCell {
        if (scan(text) && Math.abs(digits) < 1L << 53) {
            return digits == 0 && text.charAt(0) == '-' ? -0.0 : (double) digits / POWERS_OF_TEN[scale];
        }
        return floating(text, Double::parseDouble);
    }

    private double floating(String text, ToDoubleFunction<String> parser) throws BadCell {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> {
                double value = parser.applyAsDouble(isPlain(text) ? text : plain(text, presumesPoint));
                if (Double.isInfinite(value)) {
                    throw new BadCell("is too large for its field", "Declare it as BigDecimal.");
                }
                yield value;
            }
        };
    }

    /** Spares the patterns for a double written in full: digits, a point, and too many more to be thousands. */
    private boolean isPlain(String text) {
        int point = text.indexOf('.');
        boolean plain = point >= 0
                && text.length() - point > 4
                && text.length() <= MAX_CHARS
                && !Objects.equals(statedMark, ',');
        for (int i = text.charAt(0) == '-' ? 1 : 0; plain && i < text.length(); i++) {
            plain = i == point || (text.charAt(i) >= '0' && text.charAt(i) <= '9');
        }
        return plain;
    }
}
