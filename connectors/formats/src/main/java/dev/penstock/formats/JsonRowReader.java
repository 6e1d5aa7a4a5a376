package dev.penstock.formats;

import dev.penstock.codec.RowType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;

/** Reads an object into a record or plain class, matching keys to fields as CSV matches columns. Threads share it. */
final class JsonRowReader<T> extends ValueDeserializer<T> {
    private static final int MAX_REMEMBERED_KEYS = 10_000;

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
    public void resolve(DeserializationContext context) {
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
    public T deserialize(JsonParser parser, DeserializationContext context) {
        if (!parser.isExpectedStartObjectToken()) {
            throw DatabindException.from(
                    parser, "a " + name() + " needs a JSON object, not " + JsonField.describe(parser));
        }
        @Nullable Object[] values = rowType.newValues();
        boolean[] seen = new boolean[fields.length];
        int count = 0;
        String strayKey = null;
        int expected = 0;
        while (true) {
            // Keys mostly come in the order of the fields, and comparing with one is cheaper than looking one up.
            boolean isExpected = parser.nextName(keys[expected]);
            if (!isExpected && !parser.hasToken(JsonToken.PROPERTY_NAME)) {
                break;
            }
            String key = parser.currentName();
            int index = isExpected && expected < fields.length ? expected : fieldOf(key);
            parser.nextToken();
            if (index < 0) {
                strayKey = key;
                parser.skipChildren();
                continue;
            }
            if (seen[index]) {
                throw DatabindException.from(parser, "two keys of one object match the field " + fields[index].name());
            }
            seen[index] = true;
            count++;
            expected = index + 1;
            values[index] = fields[index].read(key, parser, context);
        }
        if (count == 0
                && strayKey != null
                && fields.length > 0
                && parser.streamReadContext().inRoot()) {
            throw DatabindException.from(
                    parser, "no key matches a field of " + name() + "; one is " + BadCell.shorten(strayKey));
        }
        for (int i = 0; count < fields.length && i < fields.length; i++) {
            if (!seen[i]) {
                Object absent = fields[i].absent(parser, context);
                values[i] = type.isRecordType() ? absent : values[i];
            }
        }
        try {
            return rowType.create(values);
        } catch (Exception e) {
            throw DatabindException.from(parser, "the constructor of " + name() + " refused the values: " + e, e);
        }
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
