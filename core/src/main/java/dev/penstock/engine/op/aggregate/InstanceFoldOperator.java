package dev.penstock.engine.op.aggregate;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.table.Keying;
import dev.penstock.engine.table.Ungrouped;
import dev.penstock.function.Fn;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.FaultyJobException;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Routing;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs the engine's aggregate operator on whatever reaches one instance. What it adds is the keys, and the decision of who
 * inherits accumulators that cannot be combined when the parallelism changes; see {@link InputShare}.
 */
public final class InstanceFoldOperator implements BatchReceiver, Stateful {
    private static final String INSTANCES = "instances";

    private final AggregateStep aggregate;
    private final OperatorContext context;
    private final BatchReceiver folder;

    /** Null if there is no key, or if batches come with it. */
    private final @Nullable Keying keying;

    /** Former instances that have no heir. They emit before any input or barrier is taken. */
    private final ArrayDeque<Operator> retiring = new ArrayDeque<>();

    private Batch items = new Batch(0, 0, false, false);
    private InputShare share;
    private boolean savedUngrouped;
    private boolean ended;

    /** Creates the operator of one task. */
    public InstanceFoldOperator(InstanceFoldStep step, OperatorContext context) {
        Fn<Object, ?> key = step.key();
        boolean batchesHaveKey = true;
        for (Routing routing : context.inputRoutings()) {
            batchesHaveKey &= routing.function() == key;
        }
        this.aggregate = new AggregateStep(step.aggregate(), key != null);
        this.context = context;
        this.folder = newFolder();
        this.keying = key == null || batchesHaveKey ? null : Keying.of(key, context);
        this.share = InputShare.of(context.inputRoutings(), key != null, context.members());
    }

    private BatchReceiver newFolder() {
        return aggregate.createOperator(/* spills= */ false, context);
    }

    @Override
    public void consume(int ordinal, Batch batch) throws Exception {
        if (keying != null) {
            int from = batch.position;
            items = keying.take(batch);
            if (share == InputShare.OWN_KEYS
                    && !Arrays.equals(batch.keyWords, 2 * from, 2 * batch.size, items.keyWords, 0, 2 * items.size)) {
                share = InputShare.FIXED;
            }
        } else if (!aggregate.keyed() && batch.keyWords.length > 0) {
            items = new Batch(batch.sender, batch.size - batch.position, false, false);
            while (batch.hasNext()) {
                items.items[items.size++] = batch.items[batch.position++];
            }
        } else {
            folder.consume(ordinal, batch);
            return;
        }
        folder.consume(ordinal, items);
    }

    @Override
    public void resume() throws Exception {
        while (!retiring.isEmpty() && !context.flow().isExhausted()) {
            retiring.getFirst().resume();
            if (!context.flow().isExhausted()) {
                retiring.removeFirst().close();
            }
        }
        folder.resume();
        if (items.hasNext()) {
            folder.consume(0, items);
        }
    }

    @Override
    public void end() throws Exception {
        if (!ended) {
            ended = true;
            folder.end();
        }
    }

    @Override
    public void snapshot(StateWriter out) throws Exception {
        Encoder instance = out.unkeyed(INSTANCES);
        instance.writeString(share.name());
        instance.writeBoolean(ended);
        boolean grouped = share == InputShare.OWN_KEYS;
        ((Stateful) folder).snapshot(grouped ? out : Ungrouped.writer(out, prefix(context.index()), !savedUngrouped));
        savedUngrouped = !grouped;
    }

    @Override
    public void restore(StateReader in) throws Exception {
        List<InputShare> shares = new ArrayList<>();
        List<Boolean> ends = new ArrayList<>();
        for (Decoder instance : in.unkeyed(INSTANCES)) {
            shares.add(InputShare.valueOf(instance.readString()));
            ends.add(instance.readBoolean());
        }
        int former = shares.size();
        int index = context.index();
        boolean rescaled = former != context.parallelism();
        ended = rescaled ? !ends.contains(false) : ends.get(index);
        if (ended) {
            return;
        }
        InputShare saved =
                !rescaled ? shares.get(index) : Set.copyOf(shares).size() == 1 ? shares.get(0) : InputShare.FIXED;
        if (rescaled && saved == InputShare.FIXED) {
            throw new FaultyJobException("Its checkpoint holds the accumulators of " + former + " instances, and they"
                    + " cannot be divided among " + context.parallelism() + ", because its edges are not partitioned by"
                    + " the key that it groups by. Set localParallelism so that there are " + former + " again.");
        }
        share = share == InputShare.OWN_KEYS && saved != InputShare.OWN_KEYS ? InputShare.FIXED : share;
        if (saved == InputShare.OWN_KEYS) {
            ((Stateful) folder).restore(in);
        } else if (index < former || saved == InputShare.EVERYTHING) {
            ((Stateful) folder).restore(Ungrouped.reader(in, prefix(index % former)));
        }
        for (int orphan = index + context.parallelism();
                saved == InputShare.ANY && orphan < former;
                orphan += context.parallelism()) {
            retiring.add(newFolder());
            ((Stateful) retiring.getLast()).restore(Ungrouped.reader(in, prefix(orphan)));
        }
    }

    @Override
    public void open() throws Exception {
        folder.open();
        for (Operator orphan : retiring) {
            orphan.open();
            orphan.end();
        }
    }

    private static String prefix(int instance) {
        return instance + "/";
    }

    @Override
    public void close() throws Exception {
        folder.close();
        for (Operator orphan : retiring) {
            orphan.close();
        }
    }
}
