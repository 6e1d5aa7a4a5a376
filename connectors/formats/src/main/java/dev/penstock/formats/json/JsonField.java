package dev.penstock.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import dev.penstock.formats.text.BadCell;
import dev.penstock.formats.text.CellParsers;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the value of one field: the commonest kinds directly, and the others through the mapper. */
final class JsonField {
    private final String name;
    private final Class<?> type;
    private final Class<?> boxed;
    private final JsonDeserializer<Object> standard;

    JsonField(String name, JavaType type, DeserializationContext context) throws JsonMappingException {
        this.name = name;
        this.type = type.getRawClass();
        boxed = CellParsers.boxed(this.type);
        standard = context.findRootValueDeserializer(type);
    }

    String name() {
        return name;
    }

    @Nullable
    Object read(String key, JsonParser parser, DeserializationContext context) throws IOException {
        try {
            JsonToken token = parser.currentToken();
            if (token == JsonToken.VALUE_STRING && type == String.class) {
                return parser.getText();
            } else if (token == JsonToken.VALUE_NUMBER_INT && boxed == Long.class) {
                return parser.getLongValue();
            } else if (token == JsonToken.VALUE_NUMBER_INT && boxed == Integer.class) {
                return parser.getIntValue();
            } else if (token == JsonToken.VALUE_NUMBER_FLOAT && boxed == Double.class) {
                double value = parser.getDoubleValue();
                JsonScalarReader.requireNoOverflow(value, parser);
                return value;
            } else if (token == JsonToken.VALUE_NULL) {
                requireNullable("null", parser);
                return standard.getNullValue(context);
            }
            return standard.deserialize(parser, context);
        } catch (JsonProcessingException e) {
            throw JsonMappingException.wrapWithPath(e, type, key);
        }
    }

    /** The value for a key that is not there. */
    @Nullable
    Object absent(JsonParser parser, DeserializationContext context) throws JsonMappingException {
        requireNullable("missing", parser);
        return standard.getNullValue(context);
    }

    private void requireNullable(String state, JsonParser parser) throws JsonMappingException {
        if (type.isPrimitive()) {
            throw JsonMappingException.from(
                    parser,
                    "the " + type + " field " + name + " cannot be " + state + ". To allow that, declare it as "
                            + boxed.getSimpleName());
        }
    }

    static String describe(JsonParser parser) throws IOException {
        return parser.isExpectedStartArrayToken() ? "an array" : BadCell.shorten(parser.getText());
    }
}
