package dev.penstock.engine.checkpoint;

import dev.penstock.storage.CheckpointException;
import dev.penstock.storage.CheckpointStore;
import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files of one job. Manifests are named by sequence number alone and created exclusively, so they also fence: of two
 * executions that both believe they own the job, one loses a number or sees a higher one, and stops.
 */
public final class CheckpointDirectory {
    private static final String MANIFEST = "manifest-";
    private static final String DATA = "data-";
    private static final String DRAFT = "draft-";

    /** A second name of the manifest whose state a submission has dropped, until that submission's first checkpoint. */
    private static final String FORMER = "former";

    final CheckpointStore store;
    private final Path path;

    /** A manifest and its place in the sequence. */
    public record Latest(long sequence, Manifest manifest) {}

    /** The directory of a job's own files. */
    public CheckpointDirectory(Disk disk, Path path) {
        this(CheckpointStore.on(disk, path), path);
    }

    /** A job's files in any store. Messages call it by {@code path}. */
    CheckpointDirectory(CheckpointStore store, Path path) {
        this.store = store;
        this.path = path;
    }

    /** The directory of the named job, under the one that its configuration gives. */
    public static CheckpointDirectory of(Disk disk, Path parent, String job) {
        String name = URLEncoder.encode(job, StandardCharsets.UTF_8).replace("*", "%2A");
        return new CheckpointDirectory(disk, parent.resolve(name.startsWith(".") ? "%2E" + name.substring(1) : name));
    }

    /** Where the files are. */
    public Path path() {
        return path;
    }

    /** Creates the directory and keeps other processes and jobs out of it until the result is closed. */
    public Closeable lock() throws IOException {
        Closeable lock = store.tryLock();
        if (lock == null) {
            throw new CheckpointException("The job in " + path + " is running already, in this process or another."
                    + " Stop it first, or give this job another name.");
        }
        return lock;
    }

    /** The highest sequence number of a manifest, or 0 if there is none. */
    long lastSequence() throws IOException {
        long last = 0;
        for (String name : store.list()) {
            last = name.startsWith(MANIFEST) ? Math.max(last, sequenceOf(name)) : last;
        }
        return last;
    }

    /** The highest sequence number of any file, or 0 if the directory holds nothing of a job's. */
    public long lastNumber() throws IOException {
        long last = 0;
        for (String name : store.list()) {
            last = name.startsWith(DRAFT) ? last : Math.max(last, sequenceOf(name));
        }
        return last;
    }

    /** Reads the newest manifest, if there is one. It never falls back to an older one. */
    public @Nullable Latest latest() throws IOException {
        long sequence = lastSequence();
        if (sequence == 0) {
            for (String name : store.list()) {
                if (name.startsWith(DATA) && sequenceOf(name) > 0) {
                    throw CheckpointException.damaged(path.resolve(name), "its manifest is missing");
                }
            }
            return null;
        }
        String name = MANIFEST + sequence;
        byte[] bytes = store.read(name, 0, Math.toIntExact(store.size(name)));
        return new Latest(sequence, Manifest.parse(bytes, path.resolve(name)));
    }

    /** Whether the newest manifest says that the job has completed. */
    public boolean isComplete() throws IOException {
        Latest latest = latest();
        return latest != null && latest.manifest.completed();
    }

    static String dataFile(long sequence, long execution) {
        return DATA + sequence + "-" + execution;
    }

    /**
     * Names a data file of a member that does not supervise, and so does not know a checkpoint's number. It bears the number
     * of the execution's claim, so the next manifest that does not need it has it deleted.
     */
    public static String memberFile(long execution, int member, long count) {
        return dataFile(execution, execution) + "-m" + member + "n" + count;
    }

    /**
     * Makes a manifest the checkpoint, durably, and returns its size.
     *
     * @throws CheckpointStore.InDoubtException if it may or may not have become one
     */
    int publish(long sequence, long author, Manifest manifest) throws IOException {
        byte[] bytes = manifest.toBytes();
        String draft = DRAFT + sequence + "-" + Long.toHexString(author);
        if (!store.putIfAbsent(MANIFEST + sequence, bytes, draft)) {
            throw fenced();
        }
        try {
            checkNotFenced(sequence);
        } catch (IOException e) {
            throw new CheckpointStore.InDoubtException(e);
        }
        return bytes.length;
    }

    /** Keeps the newest manifest, even a damaged one, as the former one. */
    void keepAsFormer() throws IOException {
        forgetFormer();
        long sequence = lastSequence();
        if (sequence > 0 && !store.copyIfAbsent(MANIFEST + sequence, FORMER)) {
            throw fenced();
        }
    }

    boolean hasFormer() throws IOException {
        return store.exists(FORMER);
    }

    /** The next manifest makes this durable. */
    void forgetFormer() throws IOException {
        store.delete(FORMER);
    }

    /** Makes the former manifest the checkpoint again. */
    void publishFormer(long sequence) throws IOException {
        if (!store.copyIfAbsent(FORMER, MANIFEST + sequence)) {
            throw fenced();
        }
        checkNotFenced(sequence);
        forgetFormer();
    }

    void checkNotFenced(long sequence) throws IOException {
        if (lastSequence() > sequence) {
            throw fenced();
        }
    }

    private CheckpointException fenced() {
        return new CheckpointException(
                "Another execution has taken over the job in " + path + ", so this one stops.", /* fenced= */ true);
    }

    /** Deletes the files up to a published manifest that it does not need. */
    void clean(long sequence, Manifest manifest) throws IOException {
        Set<String> needed = manifest.files();
        needed.add(MANIFEST + sequence);
        for (String name : store.list()) {
            long number = sequenceOf(name);
            if (number > 0 && number <= sequence && !needed.contains(name)) {
                store.delete(name);
            }
        }
    }

    /** Copies the newest checkpoint to the directory of a job that has none. Nothing may write to this one meanwhile. */
    public void exportTo(CheckpointDirectory target) throws IOException {
        Latest latest = latest();
        if (latest == null) {
            throw new NoSuchFileException(path.toString(), null, "it holds no checkpoint");
        }
        try (Closeable lock = target.lock()) {
            if (target.lastSequence() != 0) {
                throw new FileAlreadyExistsException(target.path.toString(), null, "it holds a checkpoint already");
            }
            for (String file : latest.manifest.files()) {
                CheckpointStore.Ranges source = (offset, length) -> store.read(file, offset, length);
                target.store.put(file, CheckpointStore.Content.copyOf(source, store.size(file)));
            }
            target.publish(latest.sequence, 0, latest.manifest);
            target.clean(latest.sequence, latest.manifest);
        }
    }

    /** The sequence number in the name of one of this class's files, or 0 for any other name. */
    private static long sequenceOf(String name) {
        String[] parts = name.split("-", -1);
        boolean ours = name.startsWith(MANIFEST) ? parts.length == 2 : name.startsWith(DATA) || name.startsWith(DRAFT);
        try {
            return ours ? Long.parseLong(parts[1]) : 0;
        } catch (NumberFormatException e) {
            return 0;
        }
    }
}
