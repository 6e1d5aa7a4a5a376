package dev.penstock.formats;

import java.math.BigInteger;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;

/** Reads the value of one field. Jackson does that, except for dates and for whole numbers written as {@code 12.0}. */
final class JsonField {
    private static final CsvOptions NO_OPTIONS = new CsvOptions();
    private static final Set<Class<?>> WHOLE =
            Set.of(Long.class, Integer.class, Short.class, Byte.class, BigInteger.class);

    private final String name;
    private final Class<?> type;
    private final Class<?> boxed;
    private final boolean isDate;
    private final ValueDeserializer<Object> standard;

    JsonField(String name, JavaType type, DeserializationContext context) {
        this.name = name;
        this.type = type.getRawClass();
        boxed = CellParsers.boxed(this.type);
        isDate = DateText.TYPES.contains(boxed);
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
            } else if (token == JsonToken.VALUE_NULL) {
                requireNullable("null", parser);
                return standard.getNullValue(context);
            } else if (isDate && token.isScalarValue()) {
                return convert(new DateText(NO_OPTIONS, Set::of).parserOf(boxed), parser, ". Write it in ISO 8601");
            } else if (token == JsonToken.VALUE_NUMBER_FLOAT && WHOLE.contains(boxed)) {
                return convert(new NumberText('.', Set::of, true).parserOf(boxed), parser, "");
            }
            return standard.deserialize(parser, context);
        } catch (JacksonException e) {
            throw e.prependPath(type, key);
        }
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
