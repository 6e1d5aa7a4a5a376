package dev.penstock.kafka;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Lets a number of transactions through, and makes every later one die after its records are sent. */
public final class Dying implements ProducerInterceptor<byte[], byte[]> {
    static final AtomicInteger TRANSACTIONS_LEFT = new AtomicInteger();

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
        if (record.topic().endsWith("-commits") && TRANSACTIONS_LEFT.decrementAndGet() < 0) {
            throw new Error("The process dies");
        }
        return record;
    }

    @Override
    public void onAcknowledgement(RecordMetadata metadata, Exception error) {}

    @Override
    public void configure(Map<String, ?> config) {}

    @Override
    public void close() {}
}
