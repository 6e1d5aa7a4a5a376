package dev.penstock.benchmarks.workloads.files;

import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.harness.Writing;
import dev.penstock.benchmarks.input.Seeded;
import dev.penstock.formats.Csv;
import dev.penstock.formats.JsonLines;
import dev.penstock.function.Fn;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Writes generated sales as text, CSV and JSON Lines. The loops write a file for each core, and sync it as a sink does. */
public final class FileWrites {
    private static final List<String> COLUMNS = List.of("id", "customer", "quantity", "price", "note");
    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .build();

    record Sale(long id, String customer, int quantity, double price, String note) {
        static Sale of(long id) {
            long bits = Seeded.mix(id);
            return new Sale(
                    id,
                    "customer-" + (bits >>> 44),
                    1 + (int) (bits & 15),
                    (bits >>> 4 & 0xffff) / 100.0,
                    id % 8 == 0 ? "fragile, this way up" : "back door");
        }

        String line() {
            return id + "\t" + customer + "\t" + quantity + "\t" + note;
        }
    }

    /** Writes the sales from {@code first} on, one in each {@link Loops#THREADS}. */
    private interface Loop {
        void write(long first, long size, Writer out) throws IOException;
    }

    private FileWrites() {}

    public static List<Workload> workloads() {
        return List.of(
                workload("write-text", 16_000_000, directory -> Sinks.files(directory, Sale::line), FileWrites::text),
                workload("write-csv", 8_000_000, Csv::exactSink, FileWrites::csv),
                workload("write-jsonl", 8_000_000, JsonLines::sink, FileWrites::jsonLines));
    }

    private static Workload workload(String name, long rows, Fn<Path, Sink<Sale>> sink, Loop loop) {
        return Workload.of(
                name,
                rows,
                Metric.rate(0.5),
                Contender.of(
                        Engine.PENSTOCK,
                        writing((directory, size, trial) -> onPenstock(sink.apply(Path.of(directory)), size)),
                        Setting.PARALLEL_GC),
                Contender.of(
                                Engine.LOOPS,
                                writing((directory, size, trial) -> inLoops(loop, directory, size)),
                                Setting.PARALLEL_GC)
                        .as("Plain loops", Contender.Role.RIVAL));
    }

    private static Writing writing(Writing.Job job) {
        return new Writing(
                () -> Files.createTempDirectory(Directories.scratch(), "output").toString(),
                job,
                FileWrites::read,
                directory -> FileUtils.deleteDirectory(new File(directory)));
    }

    private static void read(String directory) throws IOException {
        Checksum sum = Checksum.open();
        String header = String.join(",", COLUMNS);
        for (File file : FileUtils.listFiles(new File(directory), null, false)) {
            try (Stream<String> lines = Files.lines(file.toPath())) {
                lines.filter(line -> !line.equals(header)).forEach(line -> sum.add(line.hashCode()));
            }
        }
    }

    private static void onPenstock(Sink<Sale> sink, long size) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(size, Sale::of)).writeTo(sink);
        PenstockEngine.run(pipeline);
    }

    private static void inLoops(Loop loop, String directory, long size) {
        Loops.onEachThread(thread -> {
            Path file = Path.of(directory, "part-" + thread);
            try {
                try (Writer out = Files.newBufferedWriter(file)) {
                    loop.write(thread, size, out);
                }
                try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    channel.force(false);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static void text(long first, long size, Writer out) throws IOException {
        for (long id = first; id < size; id += Loops.THREADS) {
            out.write(Sale.of(id).line());
            out.write('\n');
        }
    }

    private static void csv(long first, long size, Writer out) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
            csv.writeRecord(COLUMNS);
            for (long id = first; id < size; id += Loops.THREADS) {
                Sale sale = Sale.of(id);
                csv.writeRecord(
                        Long.toString(sale.id),
                        sale.customer,
                        Integer.toString(sale.quantity),
                        Double.toString(sale.price),
                        sale.note);
            }
        }
    }

    private static void jsonLines(long first, long size, Writer out) throws IOException {
        try (SequenceWriter json =
                JSON.writerFor(Sale.class).withRootValueSeparator("\n").writeValues(out)) {
            for (long id = first; id < size; id += Loops.THREADS) {
                json.write(Sale.of(id));
            }
        }
    }
}
