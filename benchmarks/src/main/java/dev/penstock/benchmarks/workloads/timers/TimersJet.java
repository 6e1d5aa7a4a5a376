package dev.penstock.benchmarks.workloads.timers;

import com.hazelcast.jet.accumulator.LongAccumulator;
import com.hazelcast.jet.pipeline.Pipeline;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetEvents;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import java.util.Map;

/**
 * Jet has no timers. The nearest thing is state with a time to live, which emits as it is evicted. That comes a fixed
 * time after a key's last event and not its first, which gives the same totals here.
 */
final class TimersJet {
    private TimersJet() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        JetEvents.timed(pipeline, trial.size(), Timers::item)
                .groupingKey(Event::key)
                .<LongAccumulator, Map.Entry<Long, Long>>mapStateful(
                        Timers.DELAY_MILLIS,
                        LongAccumulator::new,
                        (total, order, item) -> {
                            total.add(item.value());
                            return null;
                        },
                        (total, order, watermark) -> Map.entry(order, total.get()))
                .writeTo(JetChecksum.sink(Timers::fingerprint));
        JetMember.run(pipeline, trial);
    }
}
