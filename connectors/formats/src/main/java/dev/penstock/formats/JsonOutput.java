package dev.penstock.formats;

import dev.penstock.io.OutputFormat;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes each item as one line of JSON. A task keeps one generator, until a bad item leaves it in an unknown state. */
final class JsonOutput implements OutputFormat<Object> {
    private final JsonFormat<Object> json;
    private transient @Nullable Open open;

    private record Open(JsonGenerator generator, LineBuffer line) {}

    JsonOutput(JsonFormat<Object> json) {
        this.json = json;
    }

    @Override
    public OutputFormat<Object> forTask() {
        return new JsonOutput(json);
    }

    @Override
    public CharSequence line(Object item) {
        Open used = open == null ? start() : open;
        open = null;
        json.mapper().writeValue(used.generator, item);
        open = used;
        return used.line.take(0);
    }

    private Open start() {
        LineBuffer line = new LineBuffer();
        return new Open(json.mapper().createGenerator(line), line);
    }

    @Override
    public String extension() {
        return ".jsonl";
    }

    @Override
    public String name() {
        return "jsonLinesSink";
    }
}
