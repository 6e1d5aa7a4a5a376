package shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.formats.Csv;
import dev.penstock.formats.JsonLines;
import dev.penstock.io.SimpleEvent;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Totals the orders of a watched folder, and dies once as many totals are committed as its argument says. */
public class Shop {
    record Order(String town, String product, long cents) {}

    record Shelf(String town, String product) {}

    record Total(Shelf shelf, long cents) {}

    public static void main(String[] args) throws Exception {
        Pipeline p = Pipeline.create();
        p.readFrom(Csv.source(Path.of("orders"), Order.class).watch())
                .withoutTimestamps()
                .groupingKey(order -> new Shelf(order.town(), order.product()))
                .rollingAggregate(Aggregates.summingLong(Order::cents))
                .map(entry -> new Total(entry.getKey(), entry.getValue()))
                .writeTo(JsonLines.sink(Path.of("totals")));

        Penstock engine = Penstock.embedded();
        Job job = engine.newJob(p, new JobConfig()
                .setName("shop")
                .setCheckpointDirectory(Path.of("state"))
                .setCheckpointInterval(Duration.ofMillis(100)));
        while (committedLines() < Integer.parseInt(args[0])) {
            if (job.getFuture().isDone()) {
                job.join();
            }
            Thread.sleep(50);
        }

        List<Total> totals = engine.collect(Pipeline.create().readFrom(JsonLines.source(Path.of("totals"), Total.class)));
        System.out.println(totals.size() + " totals, of at most " + totals.stream().mapToLong(Total::cents).max().orElseThrow());
        System.out.println(new ObjectMapper().writeValueAsString(new SimpleEvent(1, 2)));
        Runtime.getRuntime().halt(0);
    }

    private static long committedLines() throws Exception {
        long lines = 0;
        try (Stream<Path> files = Files.list(Files.createDirectories(Path.of("totals")))) {
            for (Path part : files.filter(file -> file.getFileName().toString().matches("[^.].*\\.jsonl")).toList()) {
                lines += Files.readAllLines(part).size();
            }
        }
        return lines;
    }
}
