package dev.penstock.formats;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import dev.penstock.codec.RowType;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.JsonRecyclerPools;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.bean.BeanDeserializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Sets Jackson up to lose nothing silently, and to treat a class as its fields, as the rest of Penstock does. */
final class JsonSetup {
    private static final int MAX_DEPTH = 500;
    private static final int MAX_NUMBER_CHARS = 1000;
    private static final int MAX_KEY_CHARS = 50_000;

    private JsonSetup() {}

    static JsonMapper newMapper() {
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxNumberLength(MAX_NUMBER_CHARS)
                        .maxNameLength(MAX_KEY_CHARS)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .rootValueSeparator("")
                .recyclerPool(
                        JsonRecyclerPools
                                .threadLocalPool()) // Tasks would contend for the default one with each message.
                .build();
        return JsonMapper.builder(factory)
                .addModule(
                        new SimpleModule().setDeserializerModifier(new Rows()).addSerializer(new Entries()))
                .changeDefaultVisibility(visibility -> visibility
                        .withFieldVisibility(Visibility.ANY)
                        .withGetterVisibility(Visibility.NONE)
                        .withIsGetterVisibility(Visibility.NONE))
                .enable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING)
                .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
                .build();
    }

    /** Takes over the classes that say nothing to Jackson. Those with its annotations are Jackson's to read. */
    private static final class Rows extends ValueDeserializerModifier {
        @Override
        public ValueDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> standard) {
            Class<?> type = bean.getBeanClass();
            return standard instanceof BeanDeserializer && RowType.describes(type) && !isAnnotated(type)
                    ? new JsonRowReader<>(RowType.of(type), bean.getType())
                    : standard;
        }

        private static boolean isAnnotated(Class<?> type) {
            Stream<AnnotatedElement> elements = Stream.of(
                            new AnnotatedElement[] {type},
                            type.getDeclaredFields(),
                            type.getDeclaredMethods(),
                            type.getDeclaredConstructors())
                    .flatMap(Arrays::stream);
            return elements.flatMap(element -> Arrays.stream(element.getAnnotations()))
                            .anyMatch(annotation ->
                                    annotation.annotationType().getName().contains(".jackson."))
                    || Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                            .anyMatch(Rows::isAnnotated);
        }
    }

    /** Jackson would make the key a property name, which only suits text. */
    private static final class Entries extends ValueSerializer<Map.Entry<?, ?>> {
        @Override
        public Class<?> handledType() {
            return Map.Entry.class;
        }

        @Override
        public void serialize(Map.Entry<?, ?> entry, JsonGenerator out, SerializationContext context) {
            out.writeStartObject();
            context.defaultSerializeProperty("key", entry.getKey(), out);
            context.defaultSerializeProperty("value", entry.getValue(), out);
            out.writeEndObject();
        }
    }
}
