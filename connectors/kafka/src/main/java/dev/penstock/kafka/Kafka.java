package dev.penstock.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.penstock.function.Fn;
import dev.penstock.io.ValueFormat;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Kafka topics as sources and sinks. The properties are those of Kafka's own clients, security included; a {@link Properties}
 * will do, and only {@code bootstrap.servers} is required.
 *
 * <pre>{@code
 * p.readFrom(Kafka.source(props, "clicks", JsonLines.format(Click.class)))
 *  .withTimestamps(Click::time, Duration.ofSeconds(30))
 *  .map(Click::ad)
 *  .writeTo(Kafka.sink(props, "ads", Kafka.text()));
 * }</pre>
 */
public final class Kafka {
    private Kafka() {}

    /** Reads the values of a topic. A record without a value is skipped, and counted as {@code ITEMS_SKIPPED}. */
    @SuppressWarnings("NullAway") // It does not see that the parser's type argument is nullable.
    public static <T> KafkaSource<T> source(Map<?, ?> properties, String topic, ValueFormat<? extends T> format) {
        requireNonNull(format, "format");
        return recordSource(properties, topic, record -> record.value() == null ? null : format.read(record.value()));
    }

    /** Reads whole records, also those without a value. A null from {@code parser} skips one; an exception makes it bad. */
    public static <T> KafkaSource<T> recordSource(
            Map<?, ?> properties, String topic, Fn<ConsumerRecord<byte[], byte[]>, ? extends @Nullable T> parser) {
        return new KafkaSource<>(Subscription.of(Clients.of(properties), topic), requireNonNull(parser, "parser"));
    }

    /** Writes each item as the value of a record, without a key unless {@link KafkaSink#key} gives one. */
    public static <T> KafkaSink<T> sink(Map<?, ?> properties, String topic, ValueFormat<? super T> format) {
        requireNonNull(format, "format");
        return new KafkaSink<>(
                Clients.of(properties),
                requireNonNull(topic, "topic"),
                item -> new ProducerRecord<>(topic, format.write(item)));
    }

    /**
     * Writes the record that a function makes of each item, with any topic, partition, timestamp, key and headers. One for a
     * missing partition is a bad record, and so is one for a missing topic unless {@code allow.auto.create.topics} is true.
     */
    public static <T> KafkaSink<T> recordSink(
            Map<?, ?> properties, Fn<? super T, ProducerRecord<byte[], byte[]>> toRecord) {
        return new KafkaSink<>(Clients.of(properties), null, requireNonNull(toRecord, "toRecord"));
    }

    /** Values as UTF-8 text. One with other bytes is a bad record. */
    public static ValueFormat<String> text() {
        return new Text();
    }

    /** Values as they are. */
    public static ValueFormat<byte[]> bytes() {
        return new Bytes();
    }

    private record Text() implements ValueFormat<String> {
        @Override
        public String read(byte[] bytes) throws CharacterCodingException {
            String text = new String(bytes, UTF_8);
            return text.indexOf('\uFFFD') < 0
                    ? text
                    : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        }

        @Override
        public byte[] write(String item) {
            return item.getBytes(UTF_8);
        }
    }

    private record Bytes() implements ValueFormat<byte[]> {
        @Override
        public byte[] read(byte[] bytes) {
            return bytes;
        }

        @Override
        public byte[] write(byte[] item) {
            return item;
        }
    }
}
