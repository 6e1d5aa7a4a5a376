package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.pipeline.Pipeline;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The engine's own maps and lists die with its process, whatever the checkpoint says. */
class MemoryGuaranteeTest {
    @RegisterExtension
    final Warnings warnings = new Warnings();

    private final Rig rig = new Rig();

    @Test
    void theWarningAtSubmissionSaysSo() {
        Pipeline pipeline = Pipeline.create();
        var entries = pipeline.readFrom(Sources.<Map.Entry<String, Long>>list("in"));
        entries.writeTo(Sinks.map("latest"));
        entries.writeTo(Sinks.list("all"));
        rig.start(pipeline);
        String loss = " may get items again, and loses for good all that it holds in memory when this process ends";
        assertThat(warnings.messages())
                .singleElement()
                .asString()
                .contains(
                        "\"listSource(in)\" needs its items again",
                        "\"mapSink(latest)\"" + loss,
                        "\"listSink(all)\"" + loss)
                .doesNotContain("at least once");
    }

    @Test
    void aSourceDoesNotGoOnInAMapOrListThatHasLostItsItems() {
        List<Split> saved = List.of(new Split("0", 2L));
        FakeContext context = new FakeContext();
        for (Source<?> source : List.<Source<?>>of(Sources.list("numbers"), Sources.map("totals"))) {
            assertThatThrownBy(() -> source.resume(saved, context))
                    .hasMessageContainingAll("2 items into " + source.name(), "now has 0", "discardState");
        }
    }
}
