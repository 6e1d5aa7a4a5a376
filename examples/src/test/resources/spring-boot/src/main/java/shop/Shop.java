package shop;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.dashboard.Dashboard;
import dev.penstock.formats.JsonLines;
import dev.penstock.io.Sources;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.JobConfig;
import dev.penstock.kafka.Kafka;
import dev.penstock.mapreduce.MapReduceJob;
import dev.penstock.micrometer.PenstockMetrics;
import dev.penstock.pipeline.Pipeline;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URLConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** A service that uses Penstock in the way that its first argument names, and prints what it sees. */
@SpringBootApplication
public class Shop {
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record Order(String customerName, long priceCents) {}

    record Total(String customer, long cents) {}

    @Bean
    Penstock engine() {
        return Penstock.embedded();
    }

    @Bean
    PenstockMetrics penstockMetrics(Penstock engine) {
        return new PenstockMetrics(engine);
    }

    public static void main(String[] args) throws Exception {
        try (ConfigurableApplicationContext spring = SpringApplication.run(Shop.class)) {
            Penstock engine = spring.getBean(Penstock.class);
            switch (args[0]) {
                case "totals" -> totals(engine, spring.getBean(MeterRegistry.class), args[1], args[2]);
                case "script" -> scriptAndDashboard(engine);
                default -> onCluster(new ClientConfig().addAddress(args[1]).setSecretFile(Path.of(args[2])));
            }
        }
    }

    private static void totals(Penstock engine, MeterRegistry registry, String broker, String topic) throws Exception {
        Pipeline p = Pipeline.create();
        p.readFrom(Kafka.source(Map.of("bootstrap.servers", broker), topic, JsonLines.format(Order.class)))
                .withoutTimestamps()
                .groupingKey(Order::customerName)
                .rollingAggregate(Aggregates.summingLong(Order::priceCents))
                .map(total -> new Total(total.getKey(), total.getValue()))
                .writeTo(JsonLines.sink(Path.of("totals")));
        JobConfig config = new JobConfig()
                .setName("totals")
                .setCheckpointDirectory(Path.of("state"))
                .setCheckpointInterval(Duration.ofMillis(200));
        var ended = engine.newJob(p, config).getFuture();
        while (!ended.isDone() && registry.find("penstock.split.lag.records").gauges().size() < 2) {
            Thread.sleep(50);
        }
        System.out.println("lags: " + registry.find("penstock.split.lag.records").gauges().size());
        ended.join();
    }

    private static void scriptAndDashboard(Penstock engine) throws Exception {
        System.out.println("script: " + MapReduceJob.script(Path.of("job.js")).run(engine, new JobConfig()));
        try (Dashboard dashboard = Dashboard.start(engine)) {
            for (String path : new String[] {"/metrics", "/api/jobs"}) {
                URLConnection page = dashboard.uri().resolve(path).toURL().openConnection();
                page.setRequestProperty("Authorization", dashboard.uri().getFragment().replace("token=", "Bearer "));
                page.getInputStream().transferTo(System.out);
            }
        }
    }

    private static void onCluster(ClientConfig cluster) {
        try (Penstock engine = Penstock.connect(cluster)) {
            var orders = Pipeline.create().readFrom(Sources.generate(101, i -> new Order("ann", i)));
            System.out.println("sum: " + engine.collect(orders.aggregate(Aggregates.summingLong(Order::priceCents))));
        }
    }
}
