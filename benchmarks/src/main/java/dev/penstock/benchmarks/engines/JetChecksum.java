package dev.penstock.benchmarks.engines;

import com.hazelcast.jet.core.Inbox;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.Watermark;
import com.hazelcast.jet.pipeline.Sink;
import com.hazelcast.jet.pipeline.Sinks;
import dev.penstock.benchmarks.harness.Checksum;

/** A cooperative Jet sink on each core that adds results to the job's checksum. */
public final class JetChecksum<T> implements Processor {
    private final Fingerprint<T> fingerprint;
    private final Checksum checksum = Checksum.open();

    private JetChecksum(Fingerprint<T> fingerprint) {
        this.fingerprint = fingerprint;
    }

    public static <T> Sink<T> sink(Fingerprint<T> fingerprint) {
        return Sinks.fromProcessor("checksum", processors(fingerprint));
    }

    public static <T> ProcessorMetaSupplier processors(Fingerprint<T> fingerprint) {
        return ProcessorMetaSupplier.of(() -> new JetChecksum<>(fingerprint));
    }

    @Override
    public void process(int ordinal, Inbox inbox) {
        inbox.<T>drain(result -> checksum.add(fingerprint.of(result)));
    }

    @Override
    public boolean tryProcessWatermark(Watermark watermark) {
        return true;
    }
}
