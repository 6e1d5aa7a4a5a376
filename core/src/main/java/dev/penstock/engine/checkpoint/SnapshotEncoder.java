package dev.penstock.engine.checkpoint;

import dev.penstock.codec.Codecs;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import dev.penstock.engine.table.KeyGroups;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.StateWriter;
import dev.penstock.plan.StateId;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Takes one operator's snapshot into memory, on its task's thread.  */
public final class SnapshotEncoder implements StateWriter {
    private final String stage;
    private final int task;
    private final boolean everything;
    private final Codecs codecs;
    private final List<Pending> tables = new ArrayList<>();
    private final List<EncodedTable> attachments = new ArrayList<>();

    private final class Pending implements IntFunction<Encoder> {
        /** Groups are found in pages, since a stage may write thousands of tables that each touch few. */
        private static final int PAGE = 32;

        final String name;
        final boolean whole;
        final Schema schema = codecs.newSchema();
        final Encoder[][] pages = new Encoder[2 * KeyGroups.COUNT / PAGE][];
        final Map<Integer, Encoder> used = new TreeMap<>();

        Pending(String name, boolean whole) {
            this.name = name;
            this.whole = whole;
        }

        @Override
        public Encoder apply(int group) {
            if (pages[group / PAGE] == null) {
                pages[group / PAGE] = new Encoder[PAGE];
            }
            Encoder[] page = pages[group / PAGE];
            if (page[group % PAGE] == null) {
                page[group % PAGE] = schema.newEncoder();
                used.put(group, page[group % PAGE]);
            }
            return page[group % PAGE];
        }
    }

    /** Starts the snapshot of one task of a stage. */
    public SnapshotEncoder(StateId stage, int task, Barrier barrier, Codecs codecs) {
        this.stage = stage.id();
        this.task = task;
        this.everything = barrier.everything();
        this.codecs = codecs;
    }

    @Override
    public boolean needsEverything() {
        return everything;
    }

    @Override
    public IntFunction<Encoder> keyed(String table, boolean whole) {
        Pending pending = new Pending(table, whole);
        tables.add(pending);
        return pending;
    }

    @Override
    public Encoder unkeyed(String table) {
        return keyed(table, true).apply(EncodedTable.UNKEYED);
    }

    @Override
    public void attach(String name, Path file) {
        attachments.add(
                new EncodedTable(stage, EncodedTable.ATTACHED + name, task, true, new byte[0], Map.of(), file, null));
    }

    /** The tables that were written. */
    public List<EncodedTable> finish() {
        List<EncodedTable> encoded = new ArrayList<>(attachments);
        for (Pending table : tables) {
            Map<Integer, ByteBuffer> blocks = new TreeMap<>();
            table.used.forEach((group, encoder) -> blocks.put(group, encoder.toBuffer()));
            encoded.add(new EncodedTable(
                    stage, table.name, task, table.whole, table.schema.toStoredBytes(), blocks, null, null));
        }
        return encoded;
    }
}
