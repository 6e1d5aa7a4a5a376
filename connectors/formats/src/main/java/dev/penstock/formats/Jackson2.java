package dev.penstock.formats;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.penstock.formats.json.JsonAnnotations;
import dev.penstock.formats.json.JsonFormat;
import dev.penstock.formats.json.LocalMapper;
import dev.penstock.function.SupplierFn;
import dev.penstock.io.ValueFormat;

/** JSON through your own mapper of Jackson 2, such as that of Spring Boot 3. {@link JsonLines} takes these formats. */
public final class Jackson2 {
    private Jackson2() {}

    /** Maps a class by the mapper's rules alone. A cluster needs a mapper that can be serialized, which few can. */
    public static <T> ValueFormat<T> format(Class<T> type, ObjectMapper mapper) {
        return new JsonFormat<>(type, LocalMapper.of(mapper), JsonAnnotations.JACKSON_2);
    }

    /** The same with a mapper that each process makes for itself, so that only {@code maker} is sent to a cluster. */
    public static <T> ValueFormat<T> format(Class<T> type, SupplierFn<? extends ObjectMapper> maker) {
        return new JsonFormat<>(type, LocalMapper.madeBy(maker), JsonAnnotations.JACKSON_2);
    }
}
