package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.CodecException;
import dev.penstock.codec.Codecs;
import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.checkpoint.Manifest;
import dev.penstock.engine.checkpoint.Section;
import dev.penstock.engine.checkpoint.StoredState;
import dev.penstock.engine.op.source.SavedSplits;
import dev.penstock.operator.Operator;
import dev.penstock.operator.StateReader;
import dev.penstock.plan.StateId;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's newest checkpoint as text. It needs none of the job's classes, and takes no lock. */
final class CheckpointReport {
    private static final int MAX_POSITION_CHARS = 400;

    /** The fields of its position are mostly fingerprints of files, so that is read as what it is, and shows itself. */
    private static final String WATCHED_FILES = "positions in watchFilesSource";

    private final StringBuilder text = new StringBuilder();

    private CheckpointReport() {}

    static String of(CheckpointDirectory directory) throws Exception {
        CheckpointDirectory.Latest latest = requireNonNull(directory.latest());
        Manifest manifest = latest.manifest();
        StoredState state = new StoredState(directory, manifest, Codecs.forDisplay());
        state.verify();
        CheckpointReport report = new CheckpointReport();
        report.line(directory.path() + ": checkpoint " + latest.sequence() + " of run " + manifest.runId() + ", "
                + (manifest.completed() ? "completed" : size(manifest.sections())));
        if (!manifest.completed()) {
            for (StateId stage : manifest.stages()) {
                StoredState shown = stage.signature().equals(WATCHED_FILES)
                        ? new StoredState(
                                directory, manifest, new Codecs(Codecs.class.getClassLoader(), Map.of(), Map.of()))
                        : state;
                report.addStage(stage, manifest, shown.reader(stage, 0, 1));
            }
        }
        return report.text.toString();
    }

    private void addStage(StateId stage, Manifest manifest, @Nullable StateReader state) throws Exception {
        List<Section> sections = manifest.sections().stream()
                .filter(section -> section.stage().equals(stage.id()))
                .toList();
        line("  " + stage.name() + ": " + stage.signature() + (stage.keyType() == null ? "" : ", by " + stage.keyType())
                + ", " + size(sections));
        if (state != null && stage.signature().startsWith("positions in ")) {
            try {
                addSplits(
                        SavedSplits.read(state),
                        stage.signature().equals(WATCHED_FILES) ? Integer.MAX_VALUE : MAX_POSITION_CHARS);
            } catch (CodecException e) {
                line("    the positions cannot be shown without the job's classes");
            }
        }
    }

    private void addSplits(List<SavedSplits.Saved> splits, int maxChars) {
        if (splits.isEmpty()) {
            line("    no unfinished split");
        }
        for (SavedSplits.Saved saved : splits) {
            String position = saved.split().position().toString();
            line("    split " + saved.split().id() + " at "
                    + (position.length() > maxChars ? position.substring(0, maxChars) + "..." : position)
                    + (saved.latestMillis() == Operator.NO_TIME
                            ? ""
                            : ", latest event " + Instant.ofEpochMilli(saved.latestMillis())));
        }
    }

    private static String size(List<Section> sections) {
        return String.format(
                Locale.ROOT,
                "%,d bytes",
                sections.stream().mapToLong(Section::bytes).sum());
    }

    private void line(String line) {
        text.append(Printable.line(line)).append('\n');
    }
}
