package dev.penstock.engine.checkpoint;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.Feed;
import dev.penstock.simulation.Ledger;
import dev.penstock.simulation.Rig;
import java.util.Map;
import java.util.function.Function;

/** The job that most tests here restore: a running count of each word, written as {@code a=1}, {@code a=2}. */
final class Counting {
    final Feed<String> words = new Feed<>(2);
    final Ledger<String> output = new Ledger<>();

    Pipeline pipeline() {
        return pipeline(Counting::counts);
    }

    /** The same source and sink, with other stages between them. */
    Pipeline pipeline(Function<Stage<String>, Stage<?>> stages) {
        Pipeline pipeline = Pipeline.create();
        stages.apply(words.readIn(pipeline).withoutTimestamps())
                .map(Object::toString)
                .writeTo(output.sink())
                .setName("output");
        return pipeline;
    }

    static Stage<Map.Entry<String, Long>> counts(Stage<String> words) {
        return words.groupingKey(word -> word).rollingAggregate(Aggregates.counting());
    }

    /** Feeds some words, and leaves a checkpoint of them behind a crash. */
    void runAndCrash(Rig rig, Pipeline pipeline, String... input) {
        words.add(0, input);
        rig.start(pipeline);
        rig.checkpoint();
        rig.crash();
    }
}
