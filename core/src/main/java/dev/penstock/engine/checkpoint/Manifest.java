package dev.penstock.engine.checkpoint;

import dev.penstock.plan.StateId;
import dev.penstock.storage.CheckpointException;
import dev.penstock.storage.Checksum;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/**
 * What a checkpoint consists of. The checkpoint exists once this does.
 *
 * @param completed whether the job has committed all its output, so that there is nothing to resume
 * @param sections the live sections; those of one table and task are read in this order
 */
public record Manifest(UUID runId, boolean completed, List<StateId> stages, List<Section> sections) {
    /** The version of the checkpoint format that this code writes, and the newest that it reads. */
    public static final int FORMAT = 1;

    private static final long MAGIC = 0x50454E53544F434BL; // "PENSTOCK"
    private static final int FRAME_BYTES = Long.BYTES + 2 * Integer.BYTES;

    /** The data files that the sections lie in. */
    Set<String> files() {
        Set<String> files = new TreeSet<>();
        for (Section section : sections) {
            files.add(section.file());
        }
        return files;
    }

    byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeLong(MAGIC);
        out.writeInt(FORMAT);
        out.writeLong(runId.getMostSignificantBits());
        out.writeLong(runId.getLeastSignificantBits());
        out.writeBoolean(completed);
        out.writeInt(stages.size());
        for (StateId stage : stages) {
            out.writeUTF(stage.id());
            out.writeUTF(stage.name());
            out.writeUTF(stage.signature());
            out.writeUTF(stage.keyType() == null ? "" : stage.keyType());
        }
        out.writeInt(sections.size());
        for (Section section : sections) {
            out.writeUTF(section.stage());
            out.writeUTF(section.table());
            out.writeInt(section.task());
            out.writeUTF(section.file());
            out.writeLong(section.offset());
            out.writeInt(section.indexBytes());
            out.writeInt(section.indexChecksum());
            out.writeLong(section.bytes());
        }
        out.writeInt(Checksum.of(ByteBuffer.wrap(bytes.toByteArray())));
        return bytes.toByteArray();
    }

    /** Every format keeps the frame: the magic number and version first, and a checksum of all else last. */
    static Manifest parse(byte[] bytes, Path file) throws IOException {
        ByteBuffer frame = ByteBuffer.wrap(bytes);
        int end = bytes.length - Integer.BYTES;
        if (bytes.length < FRAME_BYTES || frame.getLong() != MAGIC) {
            throw CheckpointException.damaged(file, "it does not start as a manifest does");
        }
        int format = frame.getInt();
        boolean intact = frame.getInt(end) == Checksum.of(ByteBuffer.wrap(bytes, 0, end));
        if (format > FORMAT) {
            throw new CheckpointException(
                    "The checkpoint " + file + " has format " + format + ", and this Penstock reads up"
                            + " to format " + FORMAT + ". Use the release that wrote it, or a later one"
                            + (intact ? "." : "; its checksum is also wrong, so it may be damaged."));
        }
        if (!intact) {
            throw CheckpointException.damaged(file, "its checksum is wrong");
        }
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes, frame.position(), frame.remaining()));
        UUID runId = new UUID(in.readLong(), in.readLong());
        boolean completed = in.readBoolean();
        List<StateId> stages = new ArrayList<>();
        for (int i = in.readInt(); i > 0; i--) {
            String id = in.readUTF();
            String name = in.readUTF();
            String signature = in.readUTF();
            String keyType = in.readUTF();
            stages.add(new StateId(id, name, signature, keyType.isEmpty() ? null : keyType));
        }
        List<Section> sections = new ArrayList<>();
        for (int i = in.readInt(); i > 0; i--) {
            sections.add(new Section(
                    in.readUTF(),
                    in.readUTF(),
                    in.readInt(),
                    in.readUTF(),
                    in.readLong(),
                    in.readInt(),
                    in.readInt(),
                    in.readLong()));
        }
        return new Manifest(runId, completed, stages, sections);
    }
}
