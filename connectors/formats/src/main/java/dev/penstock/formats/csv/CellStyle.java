package dev.penstock.formats.csv;

import dev.penstock.formats.TotalRows;
import dev.penstock.formats.text.BadCell;
import dev.penstock.formats.text.CellParser;
import dev.penstock.formats.text.CellParsers;
import dev.penstock.formats.text.DateText;
import dev.penstock.formats.text.NumberText;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How values become the text of cells. */
public enum CellStyle {
    EXACT {
        @Override
        String textOf(Object value) throws BadCell {
            String text = plainText(value);
            if (!isBuiltIn(value)) {
                CellParser parser = FACTORIES.get(value.getClass()).orElse(null);
                if (parser == null || !value.equals(parser.parse(text))) {
                    throw new BadCell("would not be read back from its text");
                }
            }
            return text;
        }

        /** Reading trims text that is not quoted, tries other separators, and looks out for totals. */
        @Override
        boolean needsQuotes(String text) {
            for (int i = 0; i < text.length(); i++) {
                char c = text.charAt(i);
                if (c == ';' || c == '\t' || c == '|') {
                    return true;
                }
            }
            return Character.isWhitespace(text.charAt(0))
                    || Character.isWhitespace(text.charAt(text.length() - 1))
                    || text.charAt(0) == '\uFEFF'
                    || text.startsWith("sep=")
                    || TotalRows.isLabel(text);
        }
    },

    SPREADSHEET {
        @Override
        String textOf(Object value) {
            if (value instanceof BigDecimal number && Math.abs(number.scale()) < 100) {
                return number.toPlainString();
            } else if (value instanceof LocalDateTime time) {
                return time.toString().replace('T', ' ');
            }
            String text = plainText(value);
            boolean isText = !(value instanceof Number && isBuiltIn(value) && !text.endsWith("Infinity"));
            boolean isMarked = (isText ? NOT_TEXT_TO_A_SPREADSHEET : LOSES_DIGITS)
                    .matcher(text)
                    .lookingAt();
            return (isMarked ? "'" : "") + FORMULA_AFTER_A_BREAK.matcher(text).replaceAll("$0'");
        }

        /** Split at semicolons, a row is one cell: a formula if its first number is negative, as in {@code -5,3+F()}. */
        @Override
        String inRow(String text, @Nullable String firstCell) {
            return firstCell != null
                            && firstCell.startsWith("-")
                            && CALL_AFTER_DECIMALS.matcher(text).lookingAt()
                    ? "'" + text
                    : text;
        }

        @Override
        String nameOf(String headerCell) {
            return headerCell.replaceAll("(?<![^" + BREAKS + "])'", "");
        }

        @Override
        boolean needsQuotes(String text) {
            return EXACT.needsQuotes(text);
        }
    };

    /** A spreadsheet keeps 15 digits. */
    private static final Pattern LOSES_DIGITS = Pattern.compile("-?\\d{16,}$");

    private static final String STARTS_FORMULA = "[-=+@\uFF0D\uFF1D\uFF0B\uFF20]";

    /** Where a spreadsheet that does not split at commas starts a cell or a row, since it then misses the quotes. */
    private static final String BREAKS = ";\t\r\n";

    private static final Pattern FORMULA_AFTER_A_BREAK =
            Pattern.compile("[" + BREAKS + "](?=[\\p{Z}\\p{C}\"&&[^" + BREAKS + "]]*+" + STARTS_FORMULA + ")");

    /** Goes on from a decimal comma with an operator, and then calls a function or a program. */
    private static final Pattern CALL_AFTER_DECIMALS = Pattern.compile("[\\dEe%\\s]*+[-+*/^&=<>][^(|]*+[(|]");

    /** A formula, which a negative number is not, or digits that would not survive as a number. */
    private static final Pattern NOT_TEXT_TO_A_SPREADSHEET = Pattern.compile(
            "(?!-\\d{1,15}(\\.\\d+)?\\z)[\\p{Z}\\p{C}]*+" + STARTS_FORMULA + "|[\t\r\n]|0\\d+$|\\d{16,}$");

    private static final ClassValue<Optional<CellParser>> FACTORIES = new ClassValue<>() {
        @Override
        protected Optional<CellParser> computeValue(Class<?> type) {
            return Optional.ofNullable(CellParsers.byFactory(type));
        }
    };

    abstract String textOf(Object value) throws BadCell;

    /** What to write for a cell's text, given that of the row's first cell if it is not that one itself. */
    String inRow(String text, @Nullable String firstCell) {
        return text;
    }

    /** The name of a column, given what was written for it. */
    String nameOf(String headerCell) {
        return headerCell;
    }

    /** Asked for text that is not empty and that CSV itself would not quote. */
    abstract boolean needsQuotes(String text);

    private static boolean isBuiltIn(Object value) {
        return value instanceof String
                || value instanceof Long
                || value instanceof Integer
                || NumberText.TYPES.contains(value.getClass())
                || DateText.TYPES.contains(value.getClass())
                || value instanceof Boolean
                || value instanceof Character
                || value instanceof Enum
                || value instanceof byte[];
    }

    private static String plainText(Object value) {
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        return value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value.toString();
    }
}
