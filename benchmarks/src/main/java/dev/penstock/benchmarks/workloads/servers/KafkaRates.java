package dev.penstock.benchmarks.workloads.servers;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.harness.Writing;
import dev.penstock.benchmarks.input.Seeded;
import dev.penstock.io.Sources;
import dev.penstock.kafka.Kafka;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.servers.LocalKafka;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Reads and writes values of 100 bytes, in two partitions for each core. The bare producer uses no transactions. */
final class KafkaRates {
    private static final int VALUE_BYTES = 100;
    private static final int PARTITIONS = 2 * Loops.THREADS;
    private static final Duration WARM_UP = Duration.ofSeconds(1);
    private static final Duration MEASURED = Duration.ofMillis(2500);
    private static final Map<Long, String> INPUTS = new HashMap<>();
    private static @Nullable LocalKafka kafka;

    private KafkaRates() {}

    static Workload read() {
        Throughput.Job prepare = trial -> input(trial.size());
        return BareClient.compareRehearsed(
                "kafka-read",
                10_000_000,
                new Throughput(prepare, KafkaRates::readWithPenstock, WARM_UP, MEASURED),
                new Throughput(prepare, trial -> consume(input(trial.size())), WARM_UP, MEASURED));
    }

    static Workload write() {
        return BareClient.compareRehearsed(
                "kafka-write",
                6_000_000,
                writing(KafkaRates::writeWithPenstock),
                writing((topic, size, trial) -> produce(topic, size)));
    }

    private static Writing writing(Writing.Job job) {
        return new Writing(
                // By default a deleted topic's files go a minute later, in the middle of another sample.
                () -> kafka().newTopic(PARTITIONS, Map.of("file.delete.delay.ms", "0")),
                job,
                KafkaRates::consume,
                topic -> kafka().admin().deleteTopics(List.of(topic)).all().get());
    }

    private static synchronized LocalKafka kafka() throws IOException, InterruptedException {
        kafka = kafka == null ? LocalKafka.start(List.of("-Xms1g", "-Xmx1g", "-XX:+UseParallelGC")) : kafka;
        return kafka;
    }

    private static String input(long size) throws Exception {
        String topic = INPUTS.get(size);
        if (topic == null) {
            topic = kafka().newTopic(PARTITIONS, Map.of());
            produce(topic, size);
            Writing.settleDisk();
            INPUTS.put(size, topic);
        }
        return topic;
    }

    private static byte[] value(long index) {
        return ByteBuffer.allocate(VALUE_BYTES).putLong(Seeded.mix(index)).array();
    }

    private static void add(Checksum sum, byte[] value) {
        sum.add(ByteBuffer.wrap(value).getLong());
    }

    private static void readWithPenstock(Trial trial) throws Exception {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(
                        Kafka.source(Map.of("bootstrap.servers", kafka().address()), input(trial.size()), Kafka.bytes())
                                .bounded())
                .writeTo(PenstockEngine.checksum(KafkaRates::add));
        PenstockEngine.run(pipeline, trial);
    }

    private static void writeWithPenstock(String topic, long size, Trial trial) throws Exception {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(size, KafkaRates::value))
                .writeTo(Kafka.sink(Map.of("bootstrap.servers", kafka().address()), topic, Kafka.bytes()));
        PenstockEngine.run(pipeline, trial);
    }

    /** The settings are those that the connector defaults to, which are faster than Kafka's own defaults. */
    @SuppressWarnings("FutureReturnValueIgnored") // A lost record would show in the checksum.
    private static void produce(String topic, long size) throws Exception {
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                kafka().address(),
                "batch.size",
                128 << 10,
                "send.buffer.bytes",
                -1,
                "retry.backoff.ms",
                10);
        BareClient.onEachThread(thread -> {
            try (KafkaProducer<byte[], byte[]> producer =
                    new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
                for (long i = thread; i < size; i += Loops.THREADS) {
                    producer.send(new ProducerRecord<>(topic, value(i)));
                }
            }
        });
    }

    private static void consume(String topic) throws Exception {
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                kafka().address(),
                "isolation.level",
                "read_committed",
                "max.poll.records",
                4096,
                "fetch.max.wait.ms",
                5,
                "max.partition.fetch.bytes",
                4 << 20,
                "receive.buffer.bytes",
                -1);
        BareClient.onEachThread(thread -> {
            List<TopicPartition> partitions =
                    List.of(new TopicPartition(topic, thread), new TopicPartition(topic, thread + Loops.THREADS));
            Checksum sum = Checksum.open();
            try (KafkaConsumer<byte[], byte[]> consumer =
                    new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
                consumer.assign(partitions);
                consumer.seekToBeginning(partitions);
                for (Map.Entry<TopicPartition, Long> end :
                        consumer.endOffsets(partitions).entrySet()) {
                    while (consumer.position(end.getKey()) < end.getValue()) {
                        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                            add(sum, record.value());
                        }
                    }
                }
            }
        });
    }
}
