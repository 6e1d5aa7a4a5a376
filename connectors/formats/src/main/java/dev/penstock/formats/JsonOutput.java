package dev.penstock.formats;

import dev.penstock.io.OutputFormat;

/** Writes each item as one line of JSON. */
record JsonOutput(JsonFormat<Object> json) implements OutputFormat<Object> {
    @Override
    public CharSequence line(Object item) {
        return json.mapper().writeValueAsString(item);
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
