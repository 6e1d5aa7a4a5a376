package dev.penstock.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.penstock.formats.text.LineBuffer;
import dev.penstock.io.OutputFormat;
import dev.penstock.io.ValueFormat;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes each item as one line of JSON. A task keeps one generator, until a bad item leaves it in an unknown state. */
public final class JsonOutput implements OutputFormat<Object> {
    private static final String EXTENSION = ".jsonl";
    private static final String NAME = "jsonLinesSink";

    private final JsonFormat<Object> json;
    private transient @Nullable Open open;

    private record Open(JsonGenerator generator, LineBuffer line) {}

    public JsonOutput(JsonFormat<Object> json) {
        this.json = json;
    }

    @Override
    public OutputFormat<Object> forTask() {
        return new JsonOutput(json);
    }

    @Override
    public CharSequence line(Object item) throws IOException {
        Open used = open == null ? start() : open;
        open = null;
        json.mapper().writeValue(used.generator, item);
        open = used;
        return used.line.take(0);
    }

    private Open start() throws IOException {
        LineBuffer line = new LineBuffer();
        return new Open(json.mapper().createGenerator(line), line);
    }

    @Override
    public String extension() {
        return EXTENSION;
    }

    @Override
    public String name() {
        return NAME;
    }

    /** Writes what a format of the user's makes of each item. */
    public record Through<T>(ValueFormat<T> format) implements OutputFormat<T> {
        @Override
        public String line(T item) throws Exception {
            String line = new String(format.write(item), UTF_8);
            if (line.indexOf('\n') >= 0 || line.indexOf('\r') >= 0) {
                throw new IllegalArgumentException(
                        "its JSON has a line break, which JSON Lines does not allow. Turn pretty printing off.");
            }
            return line;
        }

        @Override
        public String extension() {
            return EXTENSION;
        }

        @Override
        public String name() {
            return NAME;
        }
    }
}
