package dev.penstock.formats.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.exc.StreamReadException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.penstock.formats.text.BadCell;
import dev.penstock.io.ValueFormat;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JSON for one class, through a mapper of Jackson 2. */
public final class JsonFormat<T> implements ValueFormat<T> {
    private final Class<T> type;
    private final LocalMapper<ObjectMapper> mapper;
    private transient volatile @Nullable ObjectReader reader;
    private transient volatile @Nullable ObjectWriter writer;

    /** Each format has its own mapper, whose caches then go away with the job's classes. */
    public JsonFormat(Class<T> type) {
        this(type, LocalMapper.madeBy(JsonSetup::newMapper), JsonAnnotations.OWN_MAPPER);
    }

    public JsonFormat(Class<T> type, LocalMapper<ObjectMapper> mapper, JsonAnnotations annotations) {
        annotations.requireUnderstoodWithin(type);
        this.type = type;
        this.mapper = mapper;
        reader(); // Jackson is slow to load, which had better hold up the caller than a thread that tasks share.
    }

    Class<T> type() {
        return type;
    }

    ObjectMapper mapper() {
        return mapper.get();
    }

    ObjectReader reader() {
        ObjectReader known = reader;
        if (known == null) {
            known = mapper().readerFor(type).with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
            reader = known;
        }
        return known;
    }

    @Override
    public T read(byte[] bytes) throws IOException {
        try {
            return requireValue(reader().readValue(bytes), type);
        } catch (JsonProcessingException e) {
            throw explain(e);
        }
    }

    @Override
    public byte[] write(T item) throws IOException {
        ObjectWriter known = writer;
        if (known == null) {
            known = mapper().writer().without(SerializationFeature.INDENT_OUTPUT);
            writer = known;
        }
        return known.writeValueAsBytes(item);
    }

    public static <T> T requireValue(@Nullable T value, Class<T> type) {
        if (value == null) {
            throw new IllegalArgumentException("the JSON is null, where a " + type.getSimpleName() + " is needed.");
        }
        return value;
    }

    /** Jackson's own message ends in a position within its input, which is not that within the file. */
    static IllegalArgumentException explain(JsonProcessingException e) {
        StringBuilder path = new StringBuilder();
        List<JsonMappingException.Reference> steps =
                e instanceof JsonMappingException mapping ? mapping.getPath() : List.of();
        for (JsonMappingException.Reference step : steps) {
            path.append(
                    step.getFieldName() == null
                            ? "[" + step.getIndex() + "]"
                            : (path.length() == 0 ? "" : ".") + step.getFieldName());
        }
        JsonProcessingException fault = faultOf(e);
        String reason = BadCell.shorten(String.valueOf(fault.getOriginalMessage()), 400);
        if (fault instanceof StreamConstraintsException) {
            reason = "the JSON is past a limit: " + reason.replaceFirst(", from `.*`", "");
        } else if (isSyntaxError(fault)) {
            reason = "this is not valid JSON: " + reason;
        }
        return new IllegalArgumentException(
                (path.length() == 0 ? "" : "at " + BadCell.shorten(path.toString()) + ", ")
                        + reason
                        + (reason.endsWith(".") ? "" : "."),
                e);
    }

    /** Whether the text itself is at fault, so that the parser cannot go on. */
    static boolean stopsParser(JsonProcessingException e) {
        return faultOf(e) instanceof StreamConstraintsException || isSyntaxError(faultOf(e));
    }

    private static boolean isSyntaxError(JsonProcessingException e) {
        return e instanceof StreamReadException && !(e instanceof InputCoercionException);
    }

    /** Jackson wraps the parser's exceptions to give them a path. */
    private static JsonProcessingException faultOf(JsonProcessingException e) {
        return e.getCause() instanceof JsonProcessingException cause ? cause : e;
    }
}
