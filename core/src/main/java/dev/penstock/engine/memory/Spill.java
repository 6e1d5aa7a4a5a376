package dev.penstock.engine.memory;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.CodecException;
import dev.penstock.codec.Codecs;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import dev.penstock.operator.FaultyJobException;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.storage.CheckpointException;
import dev.penstock.storage.Checksum;
import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * One operator's part of the memory budget, and its spill files. The operator reports what it holds, writes blocks when
 * it may not keep that, and releases each block when it is done with it. Only its task calls this.
 */
public final class Spill implements AutoCloseable {
    private final SpillSpace space;
    private final SpillDirectory directory;
    private final String filesTable;
    private final Codecs codecs;
    private final Schema schema;
    private final MemoryBudget.Account account;
    private final Set<SpillFile> files = new LinkedHashSet<>();
    private final List<Writer> writers = new ArrayList<>();

    /** The files of the last snapshot. One checkpoint is in flight at a time, so they are copied before the next. */
    private Set<SpillFile> attached = new LinkedHashSet<>();

    private boolean entered;

    /** Starts with no memory and no files. The name tells it from the operator's other state. */
    public Spill(SpillSpace space, String name, OperatorContext context) {
        this.space = space;
        this.directory = space.directory;
        this.filesTable = name.concat(" files");
        this.codecs = context.codecs();
        this.schema = codecs.newSchema();
        this.account = space.budget.new Account(context::wake);
        space.budget.addOperators(1);
    }

    /** Reports all that the operator holds on the heap, and says whether it may keep that. Too slow for each item. */
    public boolean hold(long bytes) {
        return account.hold(bytes);
    }

    /** Whether the task was woken because others need memory, so that the operator should report again. */
    public boolean isAsked() {
        return account.isAsked();
    }

    /** The budget of the whole engine. */
    public long budgetBytes() {
        return space.budget.limitBytes;
    }

    /** An empty encoder for blocks of {@link #newFile()}. */
    public Encoder newEncoder() {
        return schema.newEncoder();
    }

    /** Starts a file for what {@link #newEncoder} encodes. */
    public Writer newFile() {
        return newFile(schema);
    }

    /** Starts a file for what was encoded under another schema. */
    public Writer newFile(Schema ofBlocks) {
        try {
            if (!entered) {
                directory.enter();
                entered = true;
            }
            Path path = directory.newFile();
            SpillFile file = new SpillFile(path.getFileName().toString(), path, ofBlocks, false);
            files.add(file);
            return new Writer(file, directory.disk.createPrivate(path));
        } catch (IOException e) {
            throw directory.failure(e);
        }
    }

    /** A file being written. It must be closed before its blocks are saved in a snapshot. */
    public final class Writer implements AutoCloseable {
        private final SpillFile file;
        private final Disk.Output out;
        private long offset;

        private Writer(SpillFile file, Disk.Output out) {
            this.file = file;
            this.out = out;
            file.uses++;
            writers.add(this);
        }

        /** Writes what an encoder holds as a block, and empties the encoder. */
        public Block write(Encoder records) {
            Block block = write(records.toBuffer());
            records.reset();
            return block;
        }

        /** Writes a block. */
        public Block write(ByteBuffer records) {
            Block block = new Block(file, offset, records.remaining(), Checksum.of(records));
            try {
                out.write(records);
            } catch (IOException e) {
                throw directory.failure(e);
            }
            offset += block.length;
            file.uses++;
            return block;
        }

        @Override
        public void close() {
            writers.remove(this);
            try {
                out.close();
            } catch (IOException e) {
                throw directory.failure(e);
            }
            release(file);
        }
    }

    /** Reads a block, which can be read again until it is released. */
    public Decoder read(Block block) {
        SpillFile file = block.file;
        try {
            byte[] bytes = directory.disk.read(file.path, block.offset, block.length);
            if (Checksum.of(ByteBuffer.wrap(bytes)) == block.checksum) {
                return file.schema.newDecoder(bytes, 0, bytes.length);
            }
            if (file.restored) {
                throw CheckpointException.damaged(file.path, "a checksum is wrong");
            }
            throw new IOException(file.path + " has changed since it was written");
        } catch (IOException e) {
            throw file.restored ? new UncheckedIOException(e) : directory.failure(e);
        }
    }

    /** Says that a block will not be read or saved again. */
    public void release(Block block) {
        release(block.file);
    }

    private void release(SpillFile file) {
        if (--file.uses == 0 && files.remove(file)) {
            try {
                directory.disk.delete(file.path);
            } catch (IOException e) {
                throw directory.failure(e);
            }
        }
    }

    /** Begins a snapshot. The result writes where a block is, and has the checkpoint keep the block's file. */
    public BiConsumer<Block, Encoder> saver(StateWriter state) {
        attached.forEach(this::release);
        attached = new LinkedHashSet<>();
        Encoder list = state.unkeyed(filesTable);
        return (block, out) -> {
            SpillFile file = block.file;
            if (attached.add(file)) {
                file.uses++;
                state.attach(file.name, file.path);
                list.writeString(file.name);
                list.writeBytes(file.schema.toStoredBytes());
            }
            out.writeString(file.name);
            out.writeVarLong(block.offset);
            out.writeVarLong(block.length);
            out.writeInt(block.checksum);
        };
    }

    /** Begins a restore. The result reads what a {@link #saver} of any task of the stage wrote. */
    public Function<Decoder, Block> loader(StateReader state) throws Exception {
        Map<String, SpillFile> saved = new HashMap<>();
        Codecs restoring = codecs.forRestore(/* allowsMixedKeyTypes= */ true);
        for (Decoder list : state.unkeyed(filesTable)) {
            while (list.hasMore()) {
                String name = list.readString();
                saved.put(
                        name,
                        new SpillFile(name, state.attachment(name), restoring.readSchema(list.readBytes()), true));
            }
        }
        return in -> {
            SpillFile file = requireNonNull(saved.get(in.readString()));
            file.uses++;
            return new Block(file, in.readVarLong(), (int) in.readVarLong(), in.readInt());
        };
    }

    /** The error for something that had to be spilled and could not be encoded. */
    public RuntimeException cannotEncode(CodecException cause) {
        return new FaultyJobException(
                "It must write what it holds to disk, for a checkpoint or to stay within EngineConfig.setMemoryBudget ("
                        + budgetBytes() + " bytes), but " + cause.getMessage(),
                cause);
    }

    /** Gives back the memory and deletes the files. */
    @Override
    public void close() {
        account.hold(0);
        space.budget.addOperators(-1);
        if (entered) {
            entered = false;
            try (Closeable last = directory::leave) {
                for (Writer writer : writers) {
                    writer.out.close();
                }
                for (SpillFile file : files) {
                    directory.disk.delete(file.path);
                }
            } catch (IOException e) {
                throw directory.failure(e);
            }
        }
    }

    /** The spill files of an operator that has one set of them. */
    public static Spill of(OperatorContext context) {
        return new Spill(context.facility(SpillSpace.class), "spilled", context);
    }
}
