package dev.penstock.engine.checkpoint;

import dev.penstock.job.JobConfig;
import dev.penstock.job.JobMetrics;
import dev.penstock.plan.StateId;
import dev.penstock.storage.CheckpointException;
import dev.penstock.storage.CheckpointStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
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
    private final TableWriter tableWriter;

    /** The size of each data file that the last manifest needs. Attached files are live or gone, so they are not here. */
    private final Map<String, Long> fileBytes = new HashMap<>();

    private Set<String> publishedFiles;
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
        this.tableWriter = new TableWriter(directory, claimed);
        this.publishedFiles = claimed.files();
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
        directory.publish(sequence, freshRunId.getLeastSignificantBits(), manifest);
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
            if (directory.store.exists(name)) { // One that is missing is reported when it is read.
                writtenMillis = Math.max(writtenMillis, directory.store.modifiedMillis(name));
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
        Map<TableId, List<Section>> extended;
        try {
            extended = extendChains(tableWriter.write(tables, CheckpointDirectory.dataFile(sequence + 1, execution)));
            if (keepsFormer) {
                directory.forgetFormer();
                keepsFormer = false;
            }
        } catch (IOException e) {
            tableWriter.deleteAfter(e);
            throw e;
        }
        List<Section> live = new ArrayList<>();
        extended.values().forEach(live::addAll);
        live.sort(Comparator.comparing(Section::isAttached));
        Manifest manifest = new Manifest(claimed.runId(), false, stages, live);
        long manifestBytes = publish(manifest);
        chains = extended;
        tableWriter.published();
        long bytes = book(manifest);
        needsEverything = isWasteful(manifest);
        return bytes + manifestBytes;
    }

    private Map<TableId, List<Section>> extendChains(List<EncodedTable> stored) {
        Map<TableId, List<Section>> extended = new LinkedHashMap<>();
        for (EncodedTable table : stored) {
            List<Section> chain = extended.computeIfAbsent(
                    new TableId(table.stage(), table.table(), table.task()),
                    id -> new ArrayList<>(table.whole() ? List.of() : chains.getOrDefault(id, List.of())));
            if (table.stored() != null) {
                chain.add(table.stored());
            }
        }
        return extended;
    }

    /** Notes which files a new manifest has, and returns the size of those that the one before did not. */
    private long book(Manifest manifest) {
        long bytes = 0;
        for (Section section : manifest.sections()) {
            if (!publishedFiles.contains(section.file())) {
                bytes += section.bytes();
                if (!section.isAttached()) {
                    fileBytes.merge(section.file(), section.bytes(), Long::sum);
                }
            }
        }
        published = manifest.sections();
        publishedFiles = manifest.files();
        fileBytes.keySet().retainAll(publishedFiles);
        return bytes;
    }

    /** Throws a {@linkplain CheckpointException#isFenced fenced} exception if a later execution has claimed the job. */
    public void checkNotFenced() throws IOException {
        directory.checkNotFenced(sequence);
    }

    /** Records that all output is committed, and drops the state. */
    public void complete() throws IOException {
        publish(new Manifest(claimed.runId(), true, stages, List.of()));
    }

    /**
     * Returns the manifest's size. A number is spent exactly if its manifest exists: one that was skipped could be claimed by
     * a rival, unnoticed.
     */
    private int publish(Manifest manifest) throws IOException {
        int bytes;
        try {
            checkNotFenced();
            bytes = directory.publish(sequence + 1, execution, manifest);
        } catch (CheckpointStore.InDoubtException | Error e) {
            sequence++; // In case the next line fails too.
            sequence = Math.min(sequence, directory.lastSequence());
            checkNotFenced();
            throw e;
        } catch (IOException e) {
            tableWriter.deleteAfter(e);
            throw e;
        }
        directory.clean(++sequence, manifest);
        return bytes;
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
