package dev.penstock.formats.csv;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.InputFormat;
import dev.penstock.io.LineReader;
import dev.penstock.io.SplitReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Predicate;

/** Finds the layout of each file, and opens the reader of its rows. */
public record CsvInput<T>(Target<T> target, CsvOptions options) implements InputFormat<T> {
    private static final int SAMPLE_ROWS = 100_000;

    @Override
    public String name() {
        return "csvSource";
    }

    @Override
    public boolean isSplittable() {
        return options.singleLineRows;
    }

    @Override
    public SplitReader<T> read(LineReader lines) throws IOException {
        if (lines.isPipe()) {
            return new PipeReader<>(lines, new Head(options), head -> readPipe(lines, head));
        }
        Layout layout = layoutOf(lines);
        return rows(lines, new RecordReader(lines, layout, options), layout, visitor -> sample(lines, layout, visitor));
    }

    @Override
    public SplitReader<?> skim(LineReader lines) throws IOException {
        return new RecordReader(lines, layoutOf(lines), options);
    }

    private SplitReader<T> readPipe(LineReader lines, Head head) throws IOException {
        Layout layout = head.layout(target, lines.fileName());
        RecordReader records = new RecordReader(lines, layout, options);
        records.unread(head);
        Cells cells = new Cells(layout.separator(), options);
        return rows(lines, records, layout, visitor -> {
            for (String record : head.records(new Quoting(layout.separator(), options.quote)).stream()
                    .skip(layout.rowsAboveData())
                    .toList()) {
                if (cells.trySplit(record) && !visitor.test(cells)) {
                    return;
                }
            }
        });
    }

    private SplitReader<T> rows(LineReader lines, RecordReader records, Layout layout, Sample sample)
            throws IOException {
        try {
            // Without a header there are no rows, and so no columns to miss.
            Target.Binder<T> binder = layout.names().isEmpty() ? cells -> null : target.bind(layout, options, sample);
            return new RowReader<>(records, layout, options, binder);
        } catch (IllegalArgumentException e) {
            throw Head.refusal(lines.fileName(), e);
        }
    }

    private Layout layoutOf(LineReader lines) throws IOException {
        Head head = new Head(options);
        LineReader start = lines.openAtStart();
        try (Closeable unused = start::close) {
            while (!head.isFull() && start.hasNext()) {
                head.addLineOf(start);
            }
        }
        return head.layout(target, lines.fileName());
    }

    private void sample(LineReader lines, Layout layout, Predicate<Cells> visitor) throws IOException {
        Cells cells = new Cells(layout.separator(), options);
        RecordReader records = new RecordReader(lines.openAtStart(), layout, options);
        try (Closeable unused = records::close) {
            for (int rows = 0; rows < SAMPLE_ROWS && records.hasNext(); rows++) {
                try {
                    String record = records.next();
                    if (record != null && cells.trySplit(record) && !visitor.test(cells)) {
                        return;
                    }
                } catch (BadRecordException e) {
                    // The task that reads this row reports it.
                }
            }
        }
    }
}
