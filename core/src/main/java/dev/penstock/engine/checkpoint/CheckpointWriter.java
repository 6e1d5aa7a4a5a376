package dev.penstock.engine.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.penstock.job.JobConfig;
import dev.penstock.job.JobMetrics;
import dev.penstock.plan.StateId;
import dev.penstock.storage.CheckpointException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes the checkpoints of one execution, one at a time.
 *
 * <p>A table's sections form a chain: a whole one, then changes. Tables end their own chains when the changes outgrow them.
 * What is left for this class is the files, each of which stays while any of its sections is live. When they are too many,
 * or mostly dead, it asks for a checkpoint of everything. So restore time and disk use follow the size of the state.
 */
public final class CheckpointWriter {
    private static final int MAX_FILES = 100;
    private static final long TOLERATED_DEAD_BYTES = 1 << 20;

    private final CheckpointDirectory directory;
    private final long execution;
    private final Manifest claimed;
    private final List<StateId> stages;
    private final Map<String, Long> fileBytes = new HashMap<>();
    private final Attachments attachments;
    private Map<TableId, List<Section>> chains = Map.of();
    private List<Section> published = List.of();
    private long sequence;
    private boolean needsEverything = true;
    private boolean keepsFormer;

    private record TableId(String stage, String table, int task) {}

    private CheckpointWriter(CheckpointDirectory directory, long execution, Manifest claimed, List<StateId> stages) {
        this.stages = stages;
        this.directory = directory;
        this.execution = execution;
        this.sequence = execution;
        this.claimed = claimed;
        this.attachments = new Attachments(directory.disk, claimed);
    }

    /**
     * Begins an execution: matches the newest checkpoint to the plan, and publishes what it keeps under the next number.
     * What a submission drops stays on disk until its first checkpoint, so that it can still {@link #withdraw}.
     *
     * @param isSubmission whether this is the job's first claim, the only one that drops what {@code config} says to drop
     * @param dropDependents given the stored checkpoint and what matches the plan, drops state that must go with the rest
     * @param freshRunId the run's id if it is a new one
     * @throws CheckpointException if the job is complete, or its checkpoint is damaged or does not fit the plan
     */
    public static CheckpointWriter claim(
            CheckpointDirectory directory,
            List<StateId> stages,
            JobConfig config,
            boolean isSubmission,
            BinaryOperator<Manifest> dropDependents,
            UUID freshRunId)
            throws IOException {
        boolean afresh = isSubmission && config.isStartingAfresh();
        Set<String> discarded = isSubmission ? config.getDiscardedStages() : Set.of();
        CheckpointDirectory.Latest latest = afresh ? null : directory.latest();
        if (latest != null && latest.manifest().completed()) {
            throw new CheckpointException("The job in " + directory.path()
                    + " has completed. To run it again from the start, use JobConfig.startAfresh().");
        }
        Manifest manifest = latest == null
                ? new Manifest(freshRunId, false, stages, List.of())
                : dropDependents.apply(
                        latest.manifest(),
                        StateMatcher.match(latest.manifest(), stages, discarded, config.getRenamedClasses()));
        long sequence = 1 + (latest != null ? latest.sequence() : afresh ? directory.lastNumber() : 0);
        if (afresh || !discarded.isEmpty()) {
            directory.keepAsFormer();
        } else if (isSubmission) {
            directory.forgetFormer();
        }
        directory.publish(directory.draft(sequence, freshRunId.getLeastSignificantBits(), manifest), sequence);
        CheckpointWriter writer = new CheckpointWriter(directory, sequence, manifest, stages);
        writer.keepsFormer = directory.hasFormer();
        if (!writer.keepsFormer) {
            directory.clean(sequence, manifest);
        }
        return writer;
    }

    /** For a job that has failed for good: brings back what its submission dropped, unless it has taken a checkpoint. */
    public void withdraw() throws IOException {
        if (keepsFormer) {
            directory.checkNotFenced(sequence);
            directory.publishFormer(sequence + 1);
        }
    }

    /** The number of this execution, which is higher than that of any before it. */
    public long execution() {
        return execution;
    }

    /** What this execution starts from. */
    public Manifest claimed() {
        return claimed;
    }

    /** The checkpoint that this execution starts from, or null if that holds nothing. Ask before the first write. */
    public JobMetrics.@Nullable Restore origin() throws IOException {
        long writtenMillis = 0;
        for (String name : claimed.files()) {
            Path file = directory.path().resolve(name);
            if (directory.disk.exists(file)) { // One that is missing is reported when it is read.
                writtenMillis = Math.max(writtenMillis, directory.disk.modifiedMillis(file));
            }
        }
        return claimed.sections().isEmpty() ? null : new JobMetrics.Restore(execution - 1, writtenMillis);
    }

    /** What the latest checkpoint of this execution holds for each stage, by its name. */
    public Map<String, Long> stateBytes() {
        Map<String, Long> byId = new HashMap<>();
        for (Section section : published) {
            byId.merge(section.stage(), section.bytes(), Long::sum);
        }
        Map<String, Long> byName = new LinkedHashMap<>();
        for (StateId stage : stages) {
            byName.put(stage.name(), byId.getOrDefault(stage.id(), 0L));
        }
        return Collections.unmodifiableMap(byName);
    }

    /** Whether the next snapshot must write every table whole. */
    public boolean needsEverything() {
        return needsEverything;
    }

    /** Makes a snapshot durable, and returns the bytes written. After an {@link IOException} the next may still succeed. */
    public long write(List<EncodedTable> tables) throws IOException {
        needsEverything = true;
        List<EncodedTable> changed = new ArrayList<>(tables);
        changed.removeIf(table -> table.blocks().isEmpty());
        Path file = directory.dataFile(sequence + 1, execution);
        Map<TableId, List<Section>> extended = new LinkedHashMap<>();
        for (EncodedTable table : tables) {
            TableId id = new TableId(table.stage(), table.table(), table.task());
            extended.put(id, new ArrayList<>(table.whole() ? List.of() : chains.getOrDefault(id, List.of())));
        }
        long storedBytes = addStored(tables, extended);
        long bytes = 0;
        Manifest manifest;
        Path draft;
        try {
            directory.disk.delete(file); // A failed attempt at this number may have left it.
            for (Section section : DataFile.write(directory.disk, file, changed)) {
                requireNonNull(extended.get(new TableId(section.stage(), section.table(), section.task())))
                        .add(section);
                bytes += section.bytes();
            }
            List<Section> live = new ArrayList<>();
            extended.values().forEach(live::addAll);
            bytes += attachments.copy(tables, file, live);
            manifest = new Manifest(claimed.runId(), false, stages, live);
            if (keepsFormer) {
                directory.forgetFormer();
                keepsFormer = false;
            }
            draft = directory.draft(sequence + 1, execution, manifest);
        } catch (IOException e) {
            deleteAfterFailure(file, e);
            throw e;
        }
        long manifestBytes = directory.disk.size(draft);
        publish(draft, manifest);
        chains = extended;
        published = manifest.sections();
        attachments.published(manifest.sections());
        fileBytes.put(file.getFileName().toString(), bytes);
        fileBytes.keySet().retainAll(manifest.files());
        needsEverything = isWasteful(manifest);
        return bytes + storedBytes + manifestBytes;
    }

    /** Extends the chains by what other members have written, and returns its size. Attached files are not counted. */
    private long addStored(List<EncodedTable> tables, Map<TableId, List<Section>> extended) {
        long bytes = 0;
        for (EncodedTable table : tables) {
            Section section = table.stored();
            if (section != null) {
                requireNonNull(extended.get(new TableId(table.stage(), table.table(), table.task())))
                        .add(section);
                if (!table.table().startsWith(EncodedTable.ATTACHED)) {
                    fileBytes.merge(section.file(), section.bytes(), Long::sum);
                    bytes += section.bytes();
                }
            }
        }
        return bytes;
    }

    /** Throws a {@linkplain CheckpointException#isFenced fenced} exception if a later execution has claimed the job. */
    public void checkNotFenced() throws IOException {
        directory.checkNotFenced(sequence);
    }

    /** Records that all output is committed, and drops the state. */
    public void complete() throws IOException {
        Manifest manifest = new Manifest(claimed.runId(), true, stages, List.of());
        publish(directory.draft(sequence + 1, execution, manifest), manifest);
    }

    /** A number is spent exactly if its manifest exists. One that was skipped could be claimed by a rival, unnoticed. */
    private void publish(Path draft, Manifest manifest) throws IOException {
        directory.checkNotFenced(sequence);
        try {
            directory.publish(draft, ++sequence);
        } catch (IOException e) {
            sequence = Math.min(sequence, directory.lastSequence());
            throw e;
        }
        directory.clean(sequence, manifest);
    }

    /** Gives a full disk its space back. */
    private void deleteAfterFailure(Path file, IOException failure) {
        try {
            directory.disk.delete(file);
            attachments.deleteUnpublished();
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }

    private boolean isWasteful(Manifest manifest) {
        long kept = fileBytes.values().stream().mapToLong(Long::longValue).sum();
        long live = manifest.sections().stream()
                .filter(section -> fileBytes.containsKey(section.file()))
                .mapToLong(Section::bytes)
                .sum();
        return fileBytes.size() >= MAX_FILES || kept > 2 * live + TOLERATED_DEAD_BYTES;
    }
}
