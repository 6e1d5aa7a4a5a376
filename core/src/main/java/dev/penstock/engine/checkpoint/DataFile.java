package dev.penstock.engine.checkpoint;

import dev.penstock.codec.Codecs;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Schema;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.storage.CheckpointException;
import dev.penstock.storage.Disk;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.zip.CRC32C;

/**
 * Writes and reads sections. A section's index is its schema and, for each block, its key group, length and checksum. The
 * manifest holds the checksum of the index, so every byte that is read is checked, and only the blocks of a task's own key
 * groups are read.
 */
final class DataFile {
    private static final int ENTRY_BYTES = 3 * Integer.BYTES;
    private static final int TRANSFER_BYTES = 1 << 20;

    private DataFile() {}

    static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.duplicate());
        return (int) crc.getValue();
    }

    /** Writes and syncs a new file, and returns the section of each table. */
    static List<Section> write(Disk disk, Path file, List<EncodedTable> tables) throws IOException {
        List<Section> sections = new ArrayList<>();
        List<ByteBuffer> parts = new ArrayList<>();
        long offset = 0;
        for (EncodedTable table : tables) {
            ByteBuffer index = index(table);
            long bytes = index.remaining();
            parts.add(index);
            for (ByteBuffer block : table.blocks().values()) {
                bytes += block.remaining();
                parts.add(block);
            }
            String name = file.getFileName().toString();
            sections.add(new Section(
                    table.stage(),
                    table.table(),
                    table.task(),
                    name,
                    offset,
                    index.remaining(),
                    checksum(index),
                    bytes));
            offset += bytes;
        }
        try (Disk.Output out = disk.create(file)) {
            ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(offset, TRANSFER_BYTES));
            for (ByteBuffer part : parts) {
                if (part.remaining() > buffer.remaining()) {
                    out.write(buffer.flip());
                    buffer.clear();
                }
                if (part.remaining() > buffer.remaining()) {
                    out.write(part);
                } else {
                    buffer.put(part);
                }
            }
            out.write(buffer.flip());
            out.sync();
        }
        return sections;
    }

    private static ByteBuffer index(EncodedTable table) {
        ByteBuffer index = ByteBuffer.allocate(Integer.BYTES
                + table.schema().length
                + ENTRY_BYTES * table.blocks().size());
        index.putInt(table.schema().length).put(table.schema());
        table.blocks()
                .forEach((group, block) ->
                        index.putInt(group).putInt(block.remaining()).putInt(checksum(block)));
        return index.flip();
    }

    /** Decodes the blocks of a section whose key groups are wanted. */
    static void read(
            Disk disk,
            Path file,
            Section section,
            Codecs codecs,
            IntPredicate wanted,
            BiConsumerFn<Integer, Decoder> reader)
            throws Exception {
        long end = section.offset() + section.bytes();
        ByteBuffer index = ByteBuffer.wrap(bytes(disk, file, section.offset(), section.indexBytes()));
        check(index, section.indexChecksum(), file);
        byte[] schemaBytes = new byte[index.getInt()];
        index.get(schemaBytes);
        Schema schema = null;
        byte[] window = {};
        long windowOffset = 0;
        for (long offset = section.offset() + section.indexBytes(); index.hasRemaining(); ) {
            int group = index.getInt();
            int length = index.getInt();
            int checksum = index.getInt();
            if (wanted.test(group)) {
                if (window.length == 0 || offset + length > windowOffset + window.length) {
                    window = bytes(disk, file, offset, (int) Math.max(length, Math.min(TRANSFER_BYTES, end - offset)));
                    windowOffset = offset;
                }
                int start = (int) (offset - windowOffset);
                check(ByteBuffer.wrap(window, start, length), checksum, file);
                schema = schema == null ? codecs.readSchema(schemaBytes) : schema;
                reader.accept(group, schema.newDecoder(window, start, length));
            }
            offset += length;
        }
    }

    /** Copies a file as it is, and syncs the copy. */
    static void copy(Disk disk, Path from, Path to) throws IOException {
        long size = disk.size(from);
        try (Disk.Output out = disk.create(to)) {
            for (long offset = 0; offset < size; offset += TRANSFER_BYTES) {
                out.write(ByteBuffer.wrap(disk.read(from, offset, (int) Math.min(TRANSFER_BYTES, size - offset))));
            }
            out.sync();
        }
    }

    private static byte[] bytes(Disk disk, Path file, long offset, int length) throws IOException {
        try {
            return disk.read(file, offset, length);
        } catch (NoSuchFileException e) {
            throw CheckpointException.damaged(file, "it is missing");
        } catch (EOFException e) {
            throw CheckpointException.damaged(file, "it is cut short");
        }
    }

    private static void check(ByteBuffer bytes, int expected, Path file) {
        if (checksum(bytes) != expected) {
            throw CheckpointException.damaged(file, "a checksum is wrong");
        }
    }
}
