package dev.penstock.formats.json;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonFormat.Shape;
import com.fasterxml.jackson.annotation.JsonFormat.Value;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.ClassUtil;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeFeature;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.fasterxml.jackson.module.paramnames.ParameterNamesModule;
import dev.penstock.codec.RowType;
import dev.penstock.formats.text.CellParsers;
import dev.penstock.formats.text.DateText;
import dev.penstock.formats.text.NumberText;
import java.time.Year;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets Jackson up to lose nothing silently, and to treat a class as its fields, as the rest of Penstock does. */
final class JsonSetup {
    private static final int MAX_DEPTH = 500;
    private static final int MAX_NUMBER_CHARS = 1000;
    private static final int MAX_KEY_CHARS = 50_000;

    private JsonSetup() {}

    static JsonMapper newMapper() {
        return JsonMapper.builder(newFactory())
                .annotationIntrospector(new Annotations())
                .addModule(new Jdk8Module())
                .addModule(new JavaTimeModule().enable(JavaTimeFeature.ONE_BASED_MONTHS))
                .addModule(new ParameterNamesModule())
                .addModule(JsonWriters.module())
                .addModule(new SimpleModule().setDeserializerModifier(new Readers()))
                .withConfigOverride(Year.class, year -> year.setFormat(Value.forShape(Shape.NUMBER_INT)))
                .visibility(PropertyAccessor.FIELD, Visibility.ANY)
                .visibility(PropertyAccessor.GETTER, Visibility.NONE)
                .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS, MapperFeature.USE_STD_BEAN_NAMING)
                .enable(
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(
                        DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                        DeserializationFeature.ACCEPT_FLOAT_AS_INT,
                        DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .enable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE, SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
                .disable(
                        SerializationFeature.FAIL_ON_EMPTY_BEANS,
                        SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                        SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                .build();
    }

    private static JsonFactory newFactory() {
        return new JsonFactoryBuilder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxNumberLength(MAX_NUMBER_CHARS)
                        .maxNameLength(MAX_KEY_CHARS)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .build())
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER, StreamReadFeature.USE_FAST_BIG_NUMBER_PARSER)
                .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .rootValueSeparator("")
                .build();
    }

    /** Takes over numbers, dates, and the classes that say nothing to Jackson. */
    private static final class Readers extends BeanDeserializerModifier {
        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> standard) {
            Class<?> type = CellParsers.boxed(bean.getBeanClass());
            JsonDeserializer<?> scalar = NumberText.TYPES.contains(type) || DateText.TYPES.contains(type)
                    ? new JsonScalarReader(type, standard, null)
                    : standard;
            if (bean.getType().isPrimitive()) {
                return new ZeroIfAbsent(scalar);
            }
            return standard instanceof BeanDeserializer && RowType.describes(type) && !JsonAnnotations.areOn(type)
                    ? new JsonRowReader<>(RowType.of(type), bean.getType())
                    : scalar;
        }
    }

    /** In a class with annotations a primitive refuses null, but may be left out, as {@code JsonInclude} does with it. */
    private static final class ZeroIfAbsent extends DelegatingDeserializer {
        ZeroIfAbsent(JsonDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new ZeroIfAbsent(standard);
        }

        @Override
        public Object getAbsentValue(DeserializationContext context) {
            return ClassUtil.defaultValue(handledType());
        }
    }

    /** Jackson asks for the naming of each class that it maps, also of one that only shows up as an item is written. */
    private static final class Annotations extends JacksonAnnotationIntrospector {
        @Override
        public @Nullable Object findNamingStrategy(AnnotatedClass type) {
            JsonAnnotations.OWN_MAPPER.requireUnderstoodOn(type.getRawType());
            Object own = super.findNamingStrategy(type);
            return own != null ? own : JsonAnnotations.namingOfJackson3(type.getRawType());
        }

        /** A sealed type need not list its subtypes again. */
        @Override
        public @Nullable List<NamedType> findSubtypes(Annotated annotated) {
            List<NamedType> listed = super.findSubtypes(annotated);
            return listed == null
                            && annotated instanceof AnnotatedClass type
                            && type.getRawType().isSealed()
                    ? Stream.of(type.getRawType().getPermittedSubclasses())
                            .map(NamedType::new)
                            .toList()
                    : listed;
        }
    }
}
