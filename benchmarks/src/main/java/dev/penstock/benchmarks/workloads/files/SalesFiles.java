package dev.penstock.benchmarks.workloads.files;

import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.input.Seeded;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Sales of 10,000 products, with seven fields each. One note in eight needs quotes in CSV. They come as a directory
 * of several files, because Jet does not read one file in parallel, nor Flink one of CSV.
 */
enum SalesFiles {
    CSV("id,time,customer,product,quantity,price,note\n", "%d,%d,%s,%s,%d,%s,%s\n"),
    JSONL(
            "",
            "{\"id\":%d,\"time\":%d,\"customer\":\"%s\",\"product\":\"%s\",\"quantity\":%d,\"price\":%s,\"note\":\"%s\"}\n");

    private static final int FILES = 8;
    private static final List<String> NOTES = List.of(
            "none", "gift", "express", "call first", "back door", "repeat order", "office", "fragile, this way up");

    private final String header;

    /** A row, with a placeholder for each value. */
    private final String row;

    SalesFiles(String header, String row) {
        this.header = header;
        this.row = row;
    }

    /** The directory with this many rows, written on first use. */
    Path directory(long rows) throws IOException {
        String[] frame = row.split("%.", -1);
        String extension = name().toLowerCase(Locale.ROOT);
        return Directories.input("sales-" + extension + "-" + rows, directory -> {
            for (int file = 0; file < FILES; file++) {
                try (Writer out = Files.newBufferedWriter(directory.resolve("part-" + file + "." + extension))) {
                    out.write(header);
                    for (long id = file; id < rows; id += FILES) {
                        write(id, frame, out);
                    }
                }
            }
        });
    }

    private void write(long id, String[] frame, Writer out) throws IOException {
        long who = Seeded.mix(3 * id);
        long amount = Seeded.mix(3 * id + 1);
        String note = NOTES.get((int) Seeded.high(Seeded.mix(3 * id + 2), NOTES.size()));
        Object[] values = {
            id,
            1_767_225_600_000L + 37 * id,
            "customer-" + Seeded.high(who, 1_000_000),
            "sku-" + Seeded.low(who, 10_000),
            1 + Seeded.high(amount, 20),
            BigDecimal.valueOf(50 + Seeded.low(amount, 50_000), 2),
            this == CSV && note.contains(",") ? '"' + note + '"' : note
        };
        for (int i = 0; i < values.length; i++) {
            out.append(frame[i]).append(values[i].toString());
        }
        out.write(frame[values.length]);
    }
}
