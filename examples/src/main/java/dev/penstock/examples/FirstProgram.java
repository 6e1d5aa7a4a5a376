package dev.penstock.examples;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.TestSources;
import dev.penstock.pipeline.Pipeline;

/** Logs every third event of a stream of ten a second, until it is stopped. */
public final class FirstProgram {
    private FirstProgram() {}

    public static void main(String[] args) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(TestSources.itemStream(10))
                .withoutTimestamps()
                .filter(event -> event.sequence() % 3 == 0)
                .setName("every third")
                .writeTo(Sinks.logger());
        try (Penstock engine = Penstock.bootstrap()) {
            engine.newJob(pipeline).join();
        }
    }
}
