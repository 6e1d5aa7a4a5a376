package dev.penstock.engine.memory;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.CodecException;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyGroups;
import dev.penstock.operator.ItemQueue;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Routing;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A queue in three parts, oldest first: the rest of the block that was read last, the unread blocks, and the latest items. */
final class SpillingQueue implements ItemQueue {
    private static final int WAITING_BYTES = 32;

    private record Waiting(Object item, long timestamp) {}

    private final String name;
    private final Spill spill;
    private final OperatorContext context;
    private final ArrayDeque<Waiting> head = new ArrayDeque<>(0);
    private final ArrayDeque<Block> blocks = new ArrayDeque<>(0);
    private ArrayDeque<Waiting> tail = new ArrayDeque<>(0);
    private final ItemSizes tailSizes = new ItemSizes(WAITING_BYTES);

    SpillingQueue(String name, Spill spill, OperatorContext context) {
        this.name = name;
        this.spill = spill;
        this.context = context;
    }

    @Override
    public void add(Object item, long timestamp) {
        tail.add(new Waiting(item, timestamp));

        if (tailSizes.add(item)) {
            report();
        }
    }

    @Override
    public void spillIfAsked() {
        if (spill.isAsked()) {
            report();
        }
    }

    private void report() {
        if (!spill.hold(tailSizes.totalBytes())) {
            spillTail();
        }
    }

    private void spillTail() {
        blocks.addAll(write(tail));
        forgetTail();
    }

    private void forgetTail() {
        tail = new ArrayDeque<>(0);
        tailSizes.reset();

        spill.hold(0);
    }

    private List<Block> write(ArrayDeque<Waiting> items) {
        List<Block> written = new ArrayList<>();
        if (items.isEmpty()) {
            return written;
        }
        Encoder out = spill.newEncoder();
        try (Spill.Writer file = spill.newFile()) {
            while (!items.isEmpty()) {
                Waiting waiting = items.removeFirst();
                out.writeObject(waiting.item);
                out.writeVarLong(waiting.timestamp ^ Operator.NO_TIME);
                if (out.size() >= Block.TARGET_BYTES || items.isEmpty()) {
                    written.add(file.write(out));
                }
            }
        } catch (CodecException e) {
            throw spill.cannotEncode(e);
        }
        return written;
    }

    private List<Waiting> read(Block block) {
        List<Waiting> items = new ArrayList<>();
        for (Decoder in = spill.read(block); in.hasMore(); ) {
            items.add(new Waiting(in.read(Object.class), in.readVarLong() ^ Operator.NO_TIME));
        }
        spill.release(block);
        return items;
    }

    @Override
    public boolean isEmpty() {
        return head.isEmpty() && blocks.isEmpty() && tail.isEmpty();
    }

    @Override
    public void removeTo(Receiver receiver) {
        if (head.isEmpty() && !blocks.isEmpty()) {
            head.addAll(read(blocks.removeFirst()));
        }
        Waiting oldest = head.pollFirst();
        if (oldest == null) {
            oldest = tail.removeFirst();
            tailSizes.remove(1);
            if (tail.isEmpty()) {
                forgetTail();
            }
        }
        receiver.item(oldest.item, oldest.timestamp);
    }

    @Override
    public void snapshot(StateWriter out) {
        List<Block> first = write(head);
        for (int i = first.size() - 1; i >= 0; i--) {
            blocks.addFirst(first.get(i));
        }
        spillTail();
        BiConsumer<Block, Encoder> saver = spill.saver(out);
        Encoder list = out.unkeyed(name);
        blocks.forEach(block -> saver.accept(block, list));
    }

    @Override
    public void restore(StateReader in, Routing routing) throws Exception {
        Function<Decoder, Block> loader = spill.loader(in);
        List<Decoder> former = in.unkeyed(name);
        boolean routeAgain =
                former.size() != context.parallelism() && (routing.function() != null || routing.chooser() != null);
        for (int task = 0; task < former.size(); task++) {
            boolean inherited = routing.kind() == Routing.Kind.BROADCAST
                    ? task == context.index() % former.size()
                    : task % context.parallelism() == context.index();
            for (Decoder list = former.get(task); (routeAgain || inherited) && list.hasMore(); ) {
                if (routeAgain) {
                    addOwn(read(loader.apply(list)), routing);
                } else {
                    blocks.add(loader.apply(list));
                }
            }
        }
    }

    private void addOwn(List<Waiting> items, Routing routing) throws Exception {
        Key key = new Key();
        int tasks = context.parallelism();
        for (Waiting waiting : items) {
            int owner = routing.function() != null
                    ? KeyGroups.owner(
                            key.set(routing.function().apply(waiting.item)).group(), tasks)
                    : requireNonNull(routing.chooser()).choose(waiting.item, tasks);
            if (owner == context.index()) {
                add(waiting.item, waiting.timestamp);
            }
        }
    }

    @Override
    public void close() {
        spill.close();
    }
}
