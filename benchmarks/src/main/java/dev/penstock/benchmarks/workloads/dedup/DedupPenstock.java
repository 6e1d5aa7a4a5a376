package dev.penstock.benchmarks.workloads.dedup;

import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;

final class DedupPenstock {
    private static final StateSpec<SetState<Long>> SEEN = StateSpecs.set("seen");

    private DedupPenstock() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(trial.size(), Dedup::click))
                .groupingKey(Event::key)
                .<Event>process((click, context) -> {
                    if (context.state(SEEN).addIfAbsent(click.value()).read()) {
                        context.emit(click);
                    }
                })
                .writeTo(PenstockEngine.checksum((sum, click) -> sum.add(Dedup.fingerprint(click))));
        PenstockEngine.run(pipeline);
    }
}
