package dev.penstock.engine.checkpoint;

import dev.penstock.storage.CheckpointException;
import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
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

    final Disk disk;
    private final Path path;

    /** A manifest and its place in the sequence. */
    public record Latest(long sequence, Manifest manifest) {}

    /** The directory of a job's own files. */
    public CheckpointDirectory(Disk disk, Path path) {
        this.disk = disk;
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
        disk.createDirectories(path);
        Closeable lock = disk.tryLock(path.resolve("lock"));
        if (lock == null) {
            throw new CheckpointException("The job in " + path + " is running already, in this process or another."
                    + " Stop it first, or give this job another name.");
        }
        return lock;
    }

    /** The highest sequence number of a manifest, or 0 if there is none. */
    long lastSequence() throws IOException {
        long last = 0;
        for (String name : disk.list(path)) {
            last = name.startsWith(MANIFEST) ? Math.max(last, sequenceOf(name)) : last;
        }
        return last;
    }

    /** The highest sequence number of any file, or 0 if the directory holds nothing of a job's. */
    public long lastNumber() throws IOException {
        long last = 0;
        for (String name : disk.list(path)) {
            last = name.startsWith(DRAFT) ? last : Math.max(last, sequenceOf(name));
        }
        return last;
    }

    /** Reads the newest manifest, if there is one. It never falls back to an older one. */
    public @Nullable Latest latest() throws IOException {
        long sequence = lastSequence();
        if (sequence == 0) {
            for (String name : disk.list(path)) {
                if (name.startsWith(DATA) && sequenceOf(name) > 0) {
                    throw CheckpointException.damaged(path.resolve(name), "its manifest is missing");
                }
            }
            return null;
        }
        Path file = path.resolve(MANIFEST + sequence);
        return new Latest(sequence, Manifest.parse(disk.read(file, 0, Math.toIntExact(disk.size(file))), file));
    }

    /** Whether the newest manifest says that the job has completed. */
    public boolean isComplete() throws IOException {
        Latest latest = latest();
        return latest != null && latest.manifest.completed();
    }

    Path dataFile(long sequence, long execution) {
        return path.resolve(DATA + sequence + "-" + execution);
    }

    /** Writes a manifest under a name that counts for nothing, after its data files and their names are durable. */
    Path draft(long sequence, long author, Manifest manifest) throws IOException {
        Path draft = path.resolve(DRAFT + sequence + "-" + Long.toHexString(author));
        disk.delete(draft);
        try (Disk.Output out = disk.create(draft)) {
            out.write(ByteBuffer.wrap(manifest.toBytes()));
            out.sync();
        }
        disk.syncDirectory(path);
        return draft;
    }

    /** Makes a draft the checkpoint, durably. If this throws an {@link IOException} it may or may not have become one. */
    void publish(Path draft, long sequence) throws IOException {
        link(draft, path.resolve(MANIFEST + sequence));
        disk.syncDirectory(path);
        checkNotFenced(sequence);
    }

    /** A rival's manifest may have the same content, so only a file's identity tells who has the name. */
    private void link(Path existing, Path name) throws IOException {
        try {
            disk.link(existing, name);
        } catch (FileAlreadyExistsException e) {
            if (!disk.isSameFile(existing, name)) {
                throw fenced();
            }
        }
    }

    /** Keeps the newest manifest, even a damaged one, as the former one. The next draft makes that durable. */
    void keepAsFormer() throws IOException {
        forgetFormer();
        long sequence = lastSequence();
        if (sequence > 0) {
            link(path.resolve(MANIFEST + sequence), path.resolve(FORMER));
        }
    }

    boolean hasFormer() throws IOException {
        return disk.exists(path.resolve(FORMER));
    }

    /** The next draft makes this durable. */
    void forgetFormer() throws IOException {
        disk.delete(path.resolve(FORMER));
    }

    /** Makes the former manifest the checkpoint again. */
    void publishFormer(long sequence) throws IOException {
        publish(path.resolve(FORMER), sequence);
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
        for (String name : disk.list(path)) {
            long number = sequenceOf(name);
            if (number > 0 && number <= sequence && !needed.contains(name)) {
                disk.delete(path.resolve(name));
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
                disk.delete(target.path.resolve(file));
                DataFile.copy(disk, path.resolve(file), target.path.resolve(file));
            }
            target.publish(target.draft(latest.sequence, 0, latest.manifest), latest.sequence);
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
