package dev.penstock.cli;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.cluster.data.JobRecord;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "jobs", description = "Lists a cluster's jobs, oldest first.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class JobsCommand implements ClusterCall {
    private static final List<String> HEADINGS =
            List.of("NAME", "ID", "STATUS", "READ", "WRITTEN", "CHECKPOINTS", "RESTARTS");

    @Mixin
    ClusterOptions cluster;

    @Option(names = "--json", description = "Prints a JSON array.")
    boolean json;

    /** What is shown of a job. The names of the components are those of the JSON fields. */
    record Row(
            String name,
            String id,
            JobStatus status,
            long itemsRead,
            long itemsWritten,
            long checkpoints,
            int restarts,
            @Nullable String failure) {
        static Row of(JobRecord job) {
            JobMetrics metrics = job.metrics();
            return new Row(
                    job.name(),
                    job.id(),
                    job.status(),
                    metrics.total(Metric.ITEMS_READ),
                    metrics.total(Metric.ITEMS_WRITTEN),
                    metrics.checkpoints().completed(),
                    metrics.restarts(),
                    job.failure() == null ? null : job.failure().message());
        }

        List<String> cells() {
            return Stream.of(name, id, status, itemsRead, itemsWritten, checkpoints, restarts)
                    .map(Printable::line)
                    .toList();
        }
    }

    @Override
    public void run() throws IOException {
        List<Row> rows;
        try (ClusterHost host = cluster.connect()) {
            rows = host.records().stream().map(Row::of).toList();
        }
        if (json) {
            System.out.println(new JsonMapper().writerWithDefaultPrettyPrinter().writeValueAsString(rows));
            return;
        }
        int[] widths = new int[HEADINGS.size()];
        Stream.concat(Stream.of(HEADINGS), rows.stream().map(Row::cells))
                .forEach(cells -> Arrays.setAll(
                        widths,
                        column -> Math.max(widths[column], cells.get(column).length())));
        print(HEADINGS, widths);
        for (Row row : rows) {
            print(row.cells(), widths);
            if (row.failure != null) {
                row.failure.lines().forEach(line -> System.out.println("    " + Printable.line(line)));
            }
        }
    }

    private static void print(List<String> cells, int[] widths) {
        System.out.println(IntStream.range(0, widths.length)
                .mapToObj(column -> cells.get(column)
                        + " ".repeat(widths[column] - cells.get(column).length()))
                .collect(Collectors.joining("  "))
                .stripTrailing());
    }
}
