package dev.penstock.formats.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat.Feature;
import com.fasterxml.jackson.annotation.JsonFormat.Value;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import dev.penstock.formats.csv.CsvOptions;
import dev.penstock.formats.text.BadCell;
import dev.penstock.formats.text.DateText;
import dev.penstock.formats.text.NumberText;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a number or a date alike wherever it stands: in a class with or without annotations, or in a collection. Jackson
 * alone would wrap a byte, overflow to infinity, refuse {@code 12.0} and take epoch milliseconds for seconds.
 */
final class JsonScalarReader extends DelegatingDeserializer {
    private static final CsvOptions NO_OPTIONS = new CsvOptions();
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,99}(\\.\\d{1,99})?([eE][+-]?\\d\\d?)?");

    /** Any number of this many digits comes through a double unchanged. */
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private final Class<?> type;
    private final boolean isDate;

    /** What the field's own {@code JsonFormat} annotation says, if it has one. */
    private final @Nullable Value stated;

    JsonScalarReader(Class<?> type, JsonDeserializer<?> standard, @Nullable Value stated) {
        super(standard);
        this.type = type;
        this.isDate = DateText.TYPES.contains(type);
        this.stated = stated;
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
        return new JsonScalarReader(type, standard, stated);
    }

    @Override
    public JsonDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty field)
            throws JsonMappingException {
        Value format = findFormatOverrides(context, field, type);
        return new JsonScalarReader(
                type,
                context.handleSecondaryContextualization(_delegatee, field, context.constructType(handledType())),
                Value.empty().equals(format) ? null : format);
    }

    @Override
    public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        if (!parser.currentToken().isScalarValue()) {
            return super.deserialize(parser, context);
        }
        try {
            return isDate ? date(parser, context) : number(parser, context);
        } catch (BadCell e) {
            throw JsonMappingException.from(
                    parser,
                    "\"" + BadCell.shorten(parser.getText()) + "\" " + e.getMessage()
                            + (isDate ? ". Write it in ISO 8601" : ""));
        }
    }

    private @Nullable Object date(JsonParser parser, DeserializationContext context) throws IOException, BadCell {
        String text = parser.getText();
        if (text.indexOf('-') < 0
                && hasPointOrExponent(text)
                && NUMBER.matcher(text).matches()) {
            text = new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        if (stated != null && !isEpochOfUnstatedUnit(text, stated, parser)) {
            return super.deserialize(parser, context);
        }
        return text.isEmpty()
                ? null
                : new DateText(NO_OPTIONS, Set::of).parserOf(type).parse(text);
    }

    private boolean isEpochOfUnstatedUnit(String text, Value format, JsonParser parser) {
        return type != LocalDate.class
                && type != LocalDateTime.class
                && DateText.isEpoch(text)
                && !(format.hasPattern() && parser.hasToken(JsonToken.VALUE_STRING))
                && format.getFeature(Feature.READ_DATE_TIMESTAMPS_AS_NANOSECONDS) == null;
    }

    private @Nullable Object number(JsonParser parser, DeserializationContext context) throws IOException, BadCell {
        if (type == Double.class || type == Float.class) {
            Number value = (Number) super.deserialize(parser, context);
            if (value != null) {
                requireNoOverflow(value.doubleValue(), parser);
            }
            return value;
        }
        boolean needsCare = switch (parser.currentToken()) {
            case VALUE_NUMBER_FLOAT -> true;
            case VALUE_NUMBER_INT -> type == Byte.class;
            default ->
                stated == null
                        && type != BigDecimal.class
                        && isNumberThatJacksonMisreads(parser.getText().strip());
        };
        return needsCare ? exactNumber(parser.getText().strip()) : super.deserialize(parser, context);
    }

    private boolean isNumberThatJacksonMisreads(String quoted) {
        return (type == Byte.class || hasPointOrExponent(quoted))
                && NUMBER.matcher(quoted).matches();
    }

    private static boolean hasPointOrExponent(String text) {
        return text.indexOf('.') >= 0 || text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
    }

    /** A whole number in scientific notation is taken as written, unless it shows all that a double kept of a longer one. */
    private @Nullable Object exactNumber(String text) throws BadCell {
        NumberText numbers = new NumberText('.', Set::of, /* presumesPoint= */ true);
        BigDecimal value =
                (BigDecimal) requireNonNull(numbers.parserOf(BigDecimal.class).parse(text));
        if (type == BigDecimal.class) {
            return value;
        }
        boolean isShort = value.scale() < 0 && value.stripTrailingZeros().precision() <= DIGITS_OF_A_DOUBLE;
        return numbers.parserOf(type).parse(isShort ? value.toPlainString() : text);
    }

    /** Refuses digits that have overflowed, unlike the word {@code Infinity}. */
    static void requireNoOverflow(double value, JsonParser parser) throws IOException {
        if (Double.isInfinite(value) && parser.getText().chars().anyMatch(Character::isDigit)) {
            throw JsonMappingException.from(
                    parser, JsonField.describe(parser) + " is too large for its field. Declare it as BigDecimal");
        }
    }
}
