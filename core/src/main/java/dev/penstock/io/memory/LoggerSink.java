package dev.penstock.io.memory;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;

/** Prints items to standard output, many lines at a time. */
public record LoggerSink<T>() implements Sink<T> {
    private static final int BUFFER_CHARS = 8192;

    @Override
    public String name() {
        return "loggerSink";
    }

    @Override
    public int maxParallelism() {
        return 1;
    }

    @Override
    public SinkWriter<T> open(ConnectorContext context) {
        String label = " [INFO] [" + context.stageName() + '#' + context.index() + "] ";
        StringBuilder lines = new StringBuilder();
        return new SinkWriter<>() {
            @Override
            public void write(T item) throws BadRecordException {
                String text;
                try {
                    text = item.toString();
                } catch (RuntimeException e) {
                    throw new BadRecordException(item, e);
                }
                lines.append(TimeOfDay.format(context.clock().millis()))
                        .append(label)
                        .append(text);
                if (lines.append(System.lineSeparator()).length() >= BUFFER_CHARS) {
                    flush();
                }
            }

            @Override
            public void flush() {
                if (!lines.isEmpty()) {
                    System.out.print(lines);
                    System.out.flush();
                    lines.setLength(0);
                }
            }

            @Override
            public void close() {
                flush();
            }
        };
    }
}
