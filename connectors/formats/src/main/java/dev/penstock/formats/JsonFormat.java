package dev.penstock.formats;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.ValueFormat;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** JSON for one class. Each format has its own mapper, whose caches then go away with the job's classes. */
final class JsonFormat<T> implements ValueFormat<T> {
    private final Class<T> type;
    private transient volatile @Nullable JsonMapper mapper;
    private transient volatile @Nullable ObjectReader reader;

    JsonFormat(Class<T> type) {
        this.type = requireNonNull(type, "type");
        reader(); // Jackson is slow to load, which had better hold up the caller than a thread that tasks share.
    }

    JsonMapper mapper() {
        JsonMapper known = mapper;
        if (known == null) {
            known = JsonSetup.newMapper();
            mapper = known;
        }
        return known;
    }

    ObjectReader reader() {
        ObjectReader known = reader;
        if (known == null) {
            known = mapper().readerFor(type);
            reader = known;
        }
        return known;
    }

    @Override
    public T read(byte[] bytes) {
        try {
            return requireValue(reader().readValue(bytes));
        } catch (JacksonException e) {
            throw explain(e);
        }
    }

    @Override
    public byte[] write(T item) {
        return mapper().writeValueAsBytes(item);
    }

    T requireValue(@Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException("the JSON is null, where a " + type.getSimpleName() + " is needed.");
        }
        return value;
    }

    /** Jackson's own message ends in a position within its input, which is not that within the file. */
    static IllegalArgumentException explain(JacksonException e) {
        StringBuilder path = new StringBuilder();
        for (JacksonException.Reference step : e.getPath()) {
            path.append(
                    step.getPropertyName() == null
                            ? "[" + step.getIndex() + "]"
                            : (path.length() == 0 ? "" : ".") + step.getPropertyName());
        }
        String reason = BadCell.shorten(String.valueOf(e.getOriginalMessage()), 400);
        if (e instanceof StreamConstraintsException) {
            reason = "the JSON is past a limit: " + reason.replaceFirst(", from `.*`", "");
        } else if (e instanceof StreamReadException && !(e instanceof InputCoercionException)) {
            reason = "this is not valid JSON: " + reason;
        }
        return new IllegalArgumentException(
                (path.length() == 0 ? "" : "at " + BadCell.shorten(path.toString()) + ", ")
                        + reason
                        + (reason.endsWith(".") ? "" : "."),
                e);
    }
}
