package dev.penstock.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.std.DateTimeSerializerBase;
import java.io.IOException;
import java.text.SimpleDateFormat;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;

/** Writes the few types for which the choice of Jackson 2 is not what other programs expect. */
final class JsonWriters {
    private JsonWriters() {}

    static SimpleModule module() {
        return new SimpleModule()
                .addSerializer(new Entries())
                .addSerializer(Month.class, new Converted<>(Month::getValue))
                .addSerializer(Locale.class, new Converted<>(Locale::toLanguageTag))
                .setSerializerModifier(new DatesInUtc());
    }

    /** Jackson would make the key a property name, which only suits text. */
    private static final class Entries extends JsonSerializer<Map.Entry<?, ?>> {
        @Override
        @SuppressWarnings("unchecked")
        public Class<Map.Entry<?, ?>> handledType() {
            return (Class<Map.Entry<?, ?>>) (Class<?>) Map.Entry.class;
        }

        @Override
        public void serialize(Map.Entry<?, ?> entry, JsonGenerator out, SerializerProvider context) throws IOException {
            out.writeStartObject();
            context.defaultSerializeField("key", entry.getKey(), out);
            context.defaultSerializeField("value", entry.getValue(), out);
            out.writeEndObject();
        }
    }

    private static final class Converted<T> extends JsonSerializer<T> {
        private final Function<T, Object> conversion;

        Converted(Function<T, Object> conversion) {
            this.conversion = conversion;
        }

        @Override
        public void serialize(T value, JsonGenerator out, SerializerProvider context) throws IOException {
            context.defaultSerializeValue(conversion.apply(value), out);
        }
    }

    /** Ends a {@code Date} or {@code Calendar} in Z, as an {@code Instant} does. */
    private static final class DatesInUtc extends BeanSerializerModifier {
        @Override
        public JsonSerializer<?> modifySerializer(
                SerializationConfig config, BeanDescription bean, JsonSerializer<?> standard) {
            if (!(standard instanceof DateTimeSerializerBase<?> dates)) {
                return standard;
            }
            SimpleDateFormat iso = new SimpleDateFormat("yyyy-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);
            iso.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
            return dates.withFormat(/* timestamp= */ false, iso);
        }
    }
}
