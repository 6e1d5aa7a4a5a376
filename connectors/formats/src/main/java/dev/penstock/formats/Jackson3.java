package dev.penstock.formats;

import dev.penstock.formats.json.JsonAnnotations;
import dev.penstock.formats.json.JsonFormat;
import dev.penstock.formats.json.LocalMapper;
import dev.penstock.function.SupplierFn;
import dev.penstock.io.ValueFormat;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationFeature;

/**
 * JSON through your own mapper of Jackson 3, such as that of Spring Boot 4. {@link JsonLines} takes these formats. Only
 * this class needs Jackson 3, which your project supplies.
 */
public final class Jackson3 {
    private Jackson3() {}

    /** Maps a class by the mapper's rules alone. A cluster needs a mapper that can be serialized. */
    public static <T> ValueFormat<T> format(Class<T> type, ObjectMapper mapper) {
        return new Format<>(type, LocalMapper.of(mapper));
    }

    /** The same with a mapper that each process makes for itself, so that only {@code maker} is sent to a cluster. */
    public static <T> ValueFormat<T> format(Class<T> type, SupplierFn<? extends ObjectMapper> maker) {
        return new Format<>(type, LocalMapper.madeBy(maker));
    }

    private static final class Format<T> implements ValueFormat<T> {
        private final Class<T> type;
        private final LocalMapper<ObjectMapper> mapper;
        private transient volatile @Nullable Prepared prepared;

        private record Prepared(ObjectReader reader, ObjectWriter writer) {}

        Format(Class<T> type, LocalMapper<ObjectMapper> mapper) {
            JsonAnnotations.JACKSON_3.requireUnderstoodWithin(type);
            this.type = type;
            this.mapper = mapper;
            prepared();
        }

        private Prepared prepared() {
            Prepared known = prepared;
            if (known == null) {
                known = new Prepared(
                        mapper.get().readerFor(type).with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS),
                        mapper.get().writer().without(SerializationFeature.INDENT_OUTPUT));
                prepared = known;
            }
            return known;
        }

        @Override
        public T read(byte[] bytes) {
            return JsonFormat.requireValue(prepared().reader.readValue(bytes), type);
        }

        @Override
        public byte[] write(T item) {
            return prepared().writer.writeValueAsBytes(item);
        }
    }
}
