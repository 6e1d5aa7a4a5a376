package dev.penstock.engine.checkpoint;

import dev.penstock.codec.Codecs;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Schema;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.storage.CheckpointException;
import dev.penstock.storage.CheckpointStore;
import dev.penstock.storage.Checksum;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Writes and reads sections. A section's index is its schema and, for each block, its key group, length and checksum. The
 * manifest holds the checksum of the index, so every byte that is read is checked, and only the blocks of a task's own key
 * groups are read.
 */
final class DataFile {
    private static final int ENTRY_BYTES = 3 * Integer.BYTES;
    private static final int TRANSFER_BYTES = CheckpointStore.Content.PIECE_BYTES;

    private DataFile() {}

    /** Stores tables as one file, if there are any, and returns the section of each. */
    static List<Section> write(CheckpointStore store, String file, List<EncodedTable> tables) throws IOException {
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
            sections.add(new Section(
                    table.stage(),
                    table.table(),
                    table.task(),
                    file,
                    offset,
                    index.remaining(),
                    Checksum.of(index),
                    bytes));
            offset += bytes;
        }
        int bufferBytes = (int) Math.min(offset, TRANSFER_BYTES);
        if (!tables.isEmpty()) {
            store.put(file, out -> gather(parts, ByteBuffer.allocate(bufferBytes), out));
        }
        return sections;
    }

    /** Joins small parts into large writes. */
    private static void gather(List<ByteBuffer> parts, ByteBuffer buffer, CheckpointStore.Pieces out)
            throws IOException {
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
    }

    private static ByteBuffer index(EncodedTable table) {
        ByteBuffer index = ByteBuffer.allocate(Integer.BYTES
                + table.schema().length
                + ENTRY_BYTES * table.blocks().size());
        index.putInt(table.schema().length).put(table.schema());
        table.blocks()
                .forEach((group, block) ->
                        index.putInt(group).putInt(block.remaining()).putInt(Checksum.of(block)));
        return index.flip();
    }

    /** Decodes the blocks of a section whose key groups are wanted. */
    static void read(
            CheckpointDirectory directory,
            Section section,
            Codecs codecs,
            IntPredicate wanted,
            BiConsumerFn<Integer, Decoder> reader)
            throws Exception {
        Path file = directory.path().resolve(section.file());
        long end = section.offset() + section.bytes();
        ByteBuffer index = ByteBuffer.wrap(bytes(directory, section, section.offset(), section.indexBytes()));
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
                    window = bytes(
                            directory, section, offset, (int) Math.max(length, Math.min(TRANSFER_BYTES, end - offset)));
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

    private static byte[] bytes(CheckpointDirectory directory, Section section, long offset, int length)
            throws IOException {
        try {
            return directory.store.read(section.file(), offset, length);
        } catch (NoSuchFileException e) {
            throw CheckpointException.damaged(directory.path().resolve(section.file()), "it is missing");
        } catch (EOFException e) {
            throw CheckpointException.damaged(directory.path().resolve(section.file()), "it is cut short");
        }
    }

    private static void check(ByteBuffer bytes, int expected, Path file) {
        if (Checksum.of(bytes) != expected) {
            throw CheckpointException.damaged(file, "a checksum is wrong");
        }
    }
}
