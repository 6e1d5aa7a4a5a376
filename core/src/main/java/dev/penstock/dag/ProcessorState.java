package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.CodecException;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A processor in a checkpoint: the entries that it saved, and which of its completion calls are done. The engine says
 * ends again after a restore, and a processor must not hear them twice.
 */
final class ProcessorState {
    private static final String BY_KEY = "by key";
    private static final String FOR_ALL = "for all";

    /** For each instance that has any: its index, the parallelism, its completions and its local entries. */
    private static final String INSTANCES = "instances";

    private final boolean isSource;
    private final OperatorContext context;
    final BitSet completedEdges = new BitSet();
    boolean completed;

    ProcessorState(boolean isSource, OperatorContext context) {
        this.isSource = isSource;
        this.context = context;
    }

    void save(Processor processor, StateWriter out) throws Exception {
        Entries entries = new Entries(out);
        if (completed || !completedEdges.isEmpty()) {
            entries.local();
        }
        processor.save(entries);
    }

    void restore(Processor processor, StateReader in) throws Exception {
        int formerInstances = 0;
        List<BitSet> edgesOfEach = new ArrayList<>();
        int completedInstances = 0;
        for (Decoder instance : in.unkeyed(INSTANCES)) {
            int index = instance.readInt();
            formerInstances = instance.readInt();
            boolean wasCompleted = instance.readBoolean();
            BitSet edges = BitSet.valueOf(instance.readBytes());
            completedInstances += wasCompleted ? 1 : 0;
            edgesOfEach.add(edges);
            if (formerInstances == context.parallelism() && index == context.index()) {
                completed = wasCompleted;
                completedEdges.or(edges);
            }
            if (index % context.parallelism() == context.index()) {
                restoreEntries(processor, instance);
            }
        }
        if (formerInstances > 0 && formerInstances != context.parallelism() && edgesOfEach.size() == formerInstances) {
            // No new instance is a former one, so only what all of those had done stays done.
            completed = completedInstances == formerInstances;
            completedEdges.or(edgesOfEach.get(0));
            edgesOfEach.forEach(completedEdges::and);
        }
        in.keyedWithGroups(BY_KEY, (group, block) -> {
            while (block.hasMore()) {
                Object key = block.read(Object.class);
                if (context.keyGroup(key) != group) {
                    throw CodecException.changedKey(key);
                }
                in.keyTypes().add(key);
                processor.restore(key, block.read(Object.class));
            }
        });
        for (Decoder block : in.unkeyed(FOR_ALL)) {
            restoreEntries(processor, block);
        }
    }

    private static void restoreEntries(Processor processor, Decoder in) throws Exception {
        while (in.hasMore()) {
            processor.restore(in.read(Object.class), in.read(Object.class));
        }
    }

    /** Starts each table on first use, so that a processor without state leaves nothing for a changed job to discard. */
    private final class Entries implements Snapshot {
        private final StateWriter out;
        private final IntFunction<Encoder> groups;

        /** What a completed processor has emitted, an heir must not emit again. A source's state is its position. */
        private final boolean isSpent = completed && !isSource;

        private @Nullable Encoder local;
        private @Nullable Encoder forAll;

        Entries(StateWriter out) {
            this.out = out;
            this.groups = out.keyed(BY_KEY, true);
        }

        Encoder local() {
            if (local == null) {
                local = out.unkeyed(INSTANCES);
                local.writeInt(context.index());
                local.writeInt(context.parallelism());
                local.writeBoolean(completed);
                local.writeBytes(completedEdges.toByteArray());
            }
            return local;
        }

        @Override
        public void putByKey(Object key, Object value) {
            if (!isSpent) {
                write(groups.apply(context.keyGroup(key)), key, value);
            }
        }

        @Override
        public void putLocal(Object key, Object value) {
            if (!isSpent) {
                write(local(), key, value);
            }
        }

        @Override
        public void putForAll(Object key, Object value) {
            forAll = forAll == null ? out.unkeyed(FOR_ALL) : forAll;
            write(forAll, key, value);
        }

        private void write(Encoder encoder, Object key, Object value) {
            encoder.writeObject(requireNonNull(key, "A saved key must not be null"));
            encoder.writeObject(requireNonNull(value, "A saved value must not be null"));
        }
    }
}
