package dev.penstock.benchmarks.engines;

import dev.penstock.benchmarks.harness.Checksum;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** A Flink sink that adds results to the job's checksum. */
public final class FlinkChecksum<T> implements Sink<T> {
    private final Fingerprint<T> fingerprint;

    public FlinkChecksum(Fingerprint<T> fingerprint) {
        this.fingerprint = fingerprint;
    }

    @Override
    public SinkWriter<T> createWriter(WriterInitContext initContext) {
        Checksum checksum = Checksum.open();
        return new SinkWriter<>() {
            @Override
            public void write(T result, Context context) {
                checksum.add(fingerprint.of(result));
            }

            @Override
            public void flush(boolean endOfInput) {}

            @Override
            public void close() {}
        };
    }
}
