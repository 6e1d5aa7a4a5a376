package dev.penstock.formats.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.ResolvableDeserializer;
import dev.penstock.codec.RowType;
import dev.penstock.formats.text.BadCell;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an object into a record or plain class, matching keys to fields as CSV matches columns. Threads share it. */
final class JsonRowReader<T> extends JsonDeserializer<T> implements ResolvableDeserializer {
    private static final int MAX_REMEMBERED_KEYS = 10_000;

    // How a field was matched. A loose key's fault stands in for its value, since the exact key may still come.
    private static final byte NONE = 0;
    private static final byte LOOSE = 1;
    private static final byte FAULTY = 2;
    private static final byte EXACT = 3;

    private final RowType<T> rowType;
    private final JavaType type;
    private final JsonField[] fields;

    /** The name of each field, and an empty one for what follows the last. */
    private final SerializedString[] keys;

    /** The field of each key seen so far, or -1. */
    private final Map<String, Integer> fieldsByKey = new ConcurrentHashMap<>();

    JsonRowReader(RowType<T> rowType, JavaType type) {
        this.rowType = rowType;
        this.type = type;
        fields = new JsonField[rowType.columns().size()];
        keys = Stream.concat(rowType.columns().stream().map(RowType.Column::name), Stream.of(""))
                .map(SerializedString::new)
                .toArray(SerializedString[]::new);
    }

    @Override
    public void resolve(DeserializationContext context) throws JsonMappingException {
        for (int i = 0; i < fields.length; i++) {
            RowType.Column column = rowType.columns().get(i);
            JavaType fieldType = context.getTypeFactory().resolveMemberType(column.genericType(), type.getBindings());
            fields[i] = new JsonField(column.name(), fieldType, context);
        }
    }

    @Override
    public boolean isCachable() {
        return true;
    }

    @Override
    public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            throw JsonMappingException.from(
                    parser, "a " + name() + " needs a JSON object, not " + JsonField.describe(parser));
        }
        @Nullable Object[] values = rowType.newValues();
        byte[] matches = new byte[fields.length];
        int exactCount = 0;
        String strayKey = null;
        int expected = 0;
        while (true) {
            // Keys mostly come in the order of the fields, and comparing with one is cheaper than looking one up.
            boolean isExpected = parser.nextFieldName(keys[expected]);
            if (!isExpected && !parser.hasToken(JsonToken.FIELD_NAME)) {
                break;
            }
            String key = parser.currentName();
            int index = isExpected && expected < fields.length ? expected : fieldOf(key);
            if (index < 0) {
                strayKey = key;
                skipValue(parser);
                continue;
            }
            expected = index + 1;
            if (isExpected || key.equals(fields[index].name())) {
                if (matches[index] == EXACT) {
                    throw twoKeys(index, parser);
                }
                parser.nextToken();
                values[index] = fields[index].read(key, parser, context);
                matches[index] = EXACT;
                exactCount++;
            } else if (matches[index] == NONE) {
                matches[index] = readLoosely(index, values, parser, context);
            } else {
                skipValue(parser);
                if (matches[index] != EXACT) {
                    values[index] = twoKeys(index, parser);
                    matches[index] = FAULTY;
                }
            }
        }
        if (expected == 0
                && strayKey != null
                && fields.length > 0
                && parser.getParsingContext().inRoot()) {
            throw JsonMappingException.from(
                    parser, "no key matches a field of " + name() + "; one is " + BadCell.shorten(strayKey));
        }
        for (int i = 0; exactCount < fields.length && i < fields.length; i++) {
            if (matches[i] == FAULTY) {
                throw (JsonMappingException) requireNonNull(values[i]);
            } else if (matches[i] == NONE) {
                Object absent = fields[i].absent(parser, context);
                values[i] = type.isRecordType() ? absent : values[i];
            }
        }
        try {
            return rowType.create(values);
        } catch (Exception e) {
            throw JsonMappingException.from(parser, "the constructor of " + name() + " refused the values: " + e, e);
        }
    }

    /** Reads the value of the current key, which is not spelled as its field is, and returns how that matched. */
    private byte readLoosely(int index, @Nullable Object[] values, JsonParser parser, DeserializationContext context)
            throws IOException {
        String key = parser.currentName();
        JsonStreamContext object = parser.getParsingContext();
        parser.nextToken();
        try {
            values[index] = fields[index].read(key, parser, context);
            return LOOSE;
        } catch (JsonMappingException e) {
            if (JsonFormat.stopsParser(e)) {
                throw e;
            }
            while (parser.getParsingContext() != object) {
                if (parser.nextToken() == null) {
                    throw e;
                }
            }
            values[index] = e;
            return FAULTY;
        }
    }

    private static void skipValue(JsonParser parser) throws IOException {
        parser.nextToken();
        parser.skipChildren();
    }

    private JsonMappingException twoKeys(int index, JsonParser parser) {
        return JsonMappingException.from(parser, "two keys of one object match the field " + fields[index].name());
    }

    private int fieldOf(String key) {
        Integer known = fieldsByKey.get(key);
        if (known != null) {
            return known;
        }
        List<String> names = Arrays.stream(fields).map(JsonField::name).toList();
        int index = names.contains(key)
                ? names.indexOf(key)
                : names.stream().map(RowType::key).toList().indexOf(RowType.key(key));
        if (fieldsByKey.size() < MAX_REMEMBERED_KEYS && key.length() < 200) {
            fieldsByKey.put(key, index);
        }
        return index;
    }

    private String name() {
        return type.getRawClass().getSimpleName();
    }
}
