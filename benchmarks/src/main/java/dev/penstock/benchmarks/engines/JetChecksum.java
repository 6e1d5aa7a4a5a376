package dev.penstock.benchmarks.engines;

import com.hazelcast.function.BiConsumerEx;
import com.hazelcast.function.SupplierEx;
import com.hazelcast.jet.core.Inbox;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.Watermark;
import com.hazelcast.jet.pipeline.Sink;
import com.hazelcast.jet.pipeline.Sinks;
import dev.penstock.benchmarks.harness.Checksum;
import java.util.function.Consumer;

/** A cooperative Jet sink on each core that adds results to the job's checksum. */
public final class JetChecksum<T> implements Processor {
    private final Consumer<T> results;

    private JetChecksum(Consumer<T> results) {
        this.results = results;
    }

    /** A sink for jobs that do more with a result than add it up. */
    public static <S, T> Sink<T> sink(SupplierEx<S> open, BiConsumerEx<S, T> add) {
        return Sinks.fromProcessor("checksum", ProcessorMetaSupplier.of(() -> {
            S share = open.get();
            return new JetChecksum<T>(result -> add.accept(share, result));
        }));
    }

    public static <T> Sink<T> sink(Fingerprint<T> fingerprint) {
        return Sinks.fromProcessor("checksum", processors(fingerprint));
    }

    public static <T> ProcessorMetaSupplier processors(Fingerprint<T> fingerprint) {
        return ProcessorMetaSupplier.of(() -> {
            Checksum checksum = Checksum.open();
            return new JetChecksum<T>(result -> checksum.add(fingerprint.of(result)));
        });
    }

    @Override
    public void process(int ordinal, Inbox inbox) {
        inbox.drain(results);
    }

    @Override
    public boolean tryProcessWatermark(Watermark watermark) {
        return true;
    }
}
