package dev.penstock.engine.op.source;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.SplitReader;
import java.util.ArrayList;
import java.util.List;

/** Tells the readers that care when their position is durable, and closes readers once nothing more is owed to them. */
final class ReaderCommits {
    private record Position(SplitReader<?> reader, Object value, boolean last) {}

    private final List<SplitReader<?>> finished = new ArrayList<>();
    private final List<Position> prepared = new ArrayList<>();

    void finished(OpenSplit split) throws Exception {
        SplitReader<?> reader = requireNonNull(split.reader);
        if (reader.needsCommits()) {
            finished.add(reader);
        } else {
            reader.close();
        }
    }

    void prepare(List<OpenSplit> open) throws Exception {
        prepared.clear();
        for (OpenSplit split : open) {
            if (split.reader != null && split.reader.needsCommits()) {
                prepared.add(new Position(split.reader, split.position(), false));
            }
        }
        for (SplitReader<?> reader : finished) {
            prepared.add(new Position(reader, reader.position(), true));
        }
    }

    void commit() throws Exception {
        for (Position position : prepared) {
            position.reader.committed(position.value);
            if (position.last) {
                finished.remove(position.reader);
                position.reader.close();
            }
        }
        prepared.clear();
    }

    /** Closes every reader, and then throws what the first that failed threw. */
    void closeAll(List<OpenSplit> open) throws Exception {
        for (OpenSplit split : open) {
            if (split.reader != null) {
                finished.add(split.reader);
            }
        }
        Exception first = null;
        for (SplitReader<?> reader : finished) {
            try {
                reader.close();
            } catch (Exception e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
