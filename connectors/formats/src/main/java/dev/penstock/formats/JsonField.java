package dev.penstock.formats;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;

/** Reads the value of one field. Jackson does that, except for dates, and for numbers that it would round or wrap. */
final class JsonField {
    private static final CsvOptions NO_OPTIONS = new CsvOptions();

    private final String name;
    private final Class<?> type;
    private final Class<?> boxed;
    private final boolean isDate;
    private final boolean isExact;
    private final ValueDeserializer<Object> standard;

    JsonField(String name, JavaType type, DeserializationContext context) {
        this.name = name;
        this.type = type.getRawClass();
        boxed = CellParsers.boxed(this.type);
        isDate = DateText.TYPES.contains(boxed);
        isExact = NumberText.TYPES.contains(boxed) && boxed != Double.class && boxed != Float.class;
        standard = context.findRootValueDeserializer(type);
    }

    String name() {
        return name;
    }

    @Nullable
    Object read(String key, JsonParser parser, DeserializationContext context) {
        try {
            JsonToken token = parser.currentToken();
            if (token == JsonToken.VALUE_STRING && type == String.class) {
                return parser.getString();
            } else if (token == JsonToken.VALUE_NUMBER_INT && boxed == Long.class) {
                return parser.getLongValue();
            } else if (token == JsonToken.VALUE_NUMBER_INT && boxed == Integer.class) {
                return parser.getIntValue();
            } else if (token == JsonToken.VALUE_NUMBER_FLOAT && boxed == Double.class) {
                return finite(parser.getDoubleValue(), parser);
            } else if (token.isNumeric() && boxed == Float.class) {
                return (float) finite(parser.getFloatValue(), parser);
            } else if (token == JsonToken.VALUE_NULL) {
                requireNullable("null", parser);
                return standard.getNullValue(context);
            } else if (isDate && token.isScalarValue()) {
                return convert(new DateText(NO_OPTIONS, Set::of).parserOf(boxed), parser, ". Write it in ISO 8601");
            } else if (token == JsonToken.VALUE_NUMBER_FLOAT ? isExact : token.isNumeric() && boxed == Byte.class) {
                return convert(this::exactNumber, parser, "");
            }
            return standard.deserialize(parser, context);
        } catch (JacksonException e) {
            throw e.prependPath(type, key);
        }
    }

    /** Refuses digits that have overflowed, unlike a bare {@code Infinity}. */
    private static double finite(double value, JsonParser parser) {
        if (Double.isInfinite(value) && !parser.isNaN()) {
            throw DatabindException.from(
                    parser, describe(parser) + " is too large for its field. Declare it as BigDecimal");
        }
        return value;
    }

    /** A double holds 15 digits exactly, so a whole number that short has lost none in scientific notation. */
    private @Nullable Object exactNumber(String text) throws BadCell {
        NumberText numbers = new NumberText('.', Set::of, /* presumesPoint= */ true);
        BigDecimal value =
                (BigDecimal) requireNonNull(numbers.parserOf(BigDecimal.class).parse(text));
        if (boxed == BigDecimal.class) {
            return value;
        }
        boolean isShort = value.scale() < 0 && value.precision() - value.scale() <= 15;
        return numbers.parserOf(boxed).parse(isShort ? value.toPlainString() : text);
    }

    private static @Nullable Object convert(CellParser cellParser, JsonParser parser, String remedy) {
        String text = parser.getString();
        try {
            return text.isEmpty() ? null : cellParser.parse(text);
        } catch (BadCell e) {
            throw DatabindException.from(parser, "\"" + BadCell.shorten(text) + "\" " + e.getMessage() + remedy);
        }
    }

    /** The value for a key that is not there. */
    @Nullable
    Object absent(JsonParser parser, DeserializationContext context) {
        requireNullable("missing", parser);
        return standard.getNullValue(context);
    }

    private void requireNullable(String state, JsonParser parser) {
        if (type.isPrimitive()) {
            throw DatabindException.from(
                    parser,
                    "the " + type + " field " + name + " cannot be " + state + ". To allow that, declare it as "
                            + boxed.getSimpleName());
        }
    }

    static String describe(JsonParser parser) {
        return parser.isExpectedStartArrayToken() ? "an array" : BadCell.shorten(parser.getString());
    }
}
