package dev.penstock.examples;

import dev.penstock.Penstock;
import dev.penstock.formats.Csv;
import dev.penstock.function.Comparators;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.KeyedStage;
import dev.penstock.pipeline.Pipeline;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A nightly report: joins {@code orders.csv} to {@code customers.csv}, totals each customer's orders and writes the best
 * customers to {@code report.csv}. The exports may be far larger than the heap. A directory without any gets samples.
 */
public final class Report {
    private static final int ROWS = 20;
    private static final int SAMPLE_CUSTOMERS = 1000;

    record Order(long customer, BigDecimal amount) {}

    record Customer(long id, String name, String country) {}

    record Line(long customer, String name, String country, BigDecimal total) {
        static Line of(Order order, @Nullable Customer customer) {
            return customer == null
                    ? new Line(order.customer, "unknown", "", order.amount)
                    : new Line(order.customer, customer.name, customer.country, order.amount);
        }

        Line plus(Line other) {
            return new Line(customer, name, country, total.add(other.total));
        }
    }

    private Report() {}

    public static void main(String[] args) {
        Path orders = Path.of(args[0], "orders.csv");
        Path customers = Path.of(args[0], "customers.csv");
        Path report = Path.of(args[0], "report.csv");
        Pipeline pipeline = Pipeline.create();
        KeyedStage<Long, Customer> customersById =
                pipeline.readFrom(Csv.source(customers, Customer.class)).groupingKey(Customer::id);
        pipeline.readFrom(Csv.source(orders, Order.class))
                .groupingKey(Order::customer)
                .leftJoin(customersById, Line::of)
                .groupingKey(Line::customer)
                .reduce(Line::plus)
                .map(Map.Entry::getValue)
                .sort(Comparators.comparing(Line::total)
                        .reversed()
                        .thenComparing(Comparators.comparingLong(Line::customer)))
                .limit(ROWS)
                .writeTo(Csv.<Line>spreadsheetSink(report).singleFile().replace());

        try (Penstock engine = Penstock.bootstrap()) {
            if (Files.notExists(orders) && Files.notExists(customers)) {
                engine.newJob(samples(orders, customers)).join();
            }
            engine.newJob(pipeline).join();
        }
        System.out.println("Wrote " + report);
    }

    private static Pipeline samples(Path orders, Path customers) {
        List<String> countries = List.of("Chile", "Ghana", "India", "Norway");
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(
                        SAMPLE_CUSTOMERS,
                        id -> new Customer(id, "Customer " + id, countries.get((int) id % countries.size()))))
                .writeTo(Csv.<Customer>exactSink(customers).singleFile());
        pipeline.readFrom(Sources.generate(100 * SAMPLE_CUSTOMERS, index -> {
                    SplittableRandom random = new SplittableRandom(index);
                    return new Order(random.nextInt(SAMPLE_CUSTOMERS), BigDecimal.valueOf(random.nextInt(50_000), 2));
                }))
                .writeTo(Csv.<Order>exactSink(orders).singleFile());
        return pipeline;
    }
}
