package dev.penstock.engine.op.sort;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.memory.Block;
import dev.penstock.engine.memory.Spill;
import dev.penstock.function.Ranked;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import dev.penstock.plan.Link;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The second half of a sort: keeps the runs that its {@link SortSender}s make, in memory while the budget lasts and on
 * disk from then on, and merges them when the input ends. If they are too many to read a block of each at once,
 * neighbours are first merged into longer runs.
 */
final class SortOperator implements BatchReceiver, Stateful {
    private static final String RUNS = "runs";
    private static final int MIN_FAN_IN = 8;

    /** Tells the senders in this process that their runs will go to disk. */
    static final class Pressure {
        volatile boolean isSpilling;
    }

    private final SortStep step;
    private final Spill spill;
    private final OperatorContext context;
    private final Pressure pressure;
    private final List<SortedRun> runs = new ArrayList<>();
    private final Map<Long, SortedRun> arriving = new HashMap<>();
    private final Map<Long, Spill.Writer> files = new HashMap<>();
    private long heapBytes;

    /** The merge in progress, the runs that it reads, and the longer run that it writes unless it is the last. */
    private @Nullable Merge merge;

    private SortedRun[] merging = {};
    private @Nullable LongerRun longer;
    private int fanIn;
    private int nextToMerge;

    private final class LongerRun implements Receiver {
        final SortedRun run = new SortedRun(spill);
        final Encoder out = spill.newEncoder();
        final Spill.Writer file = spill.newFile();

        @Override
        public void item(Object item, long timestamp) {
            run.append(item, out, file);
        }
    }

    SortOperator(SortStep step, Pressure pressure, Spill spill, OperatorContext context) {
        this.step = step;
        this.spill = spill;
        this.context = context;
        this.pressure = pressure;
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        while (batch.hasNext() && context.flow().take()) {
            RunPiece piece = (RunPiece) batch.items[batch.position++];
            if (piece.first()) {
                runs.add(new SortedRun(spill));
                arriving.put(piece.sender(), runs.get(runs.size() - 1));
            }
            SortedRun run = requireNonNull(arriving.get(piece.sender()));
            if (piece instanceof RunPiece.Items items) {
                run.pieces.add(items.items());
                run.heapBytes += items.heapBytes();
                heapBytes += items.heapBytes();
                report(0);
            } else if (piece instanceof RunPiece.Encoded encoded) {
                write(encoded, run);
            }
        }
    }

    private void write(RunPiece.Encoded piece, SortedRun run) {
        if (piece.first()) {
            files.put(piece.sender(), spill.newFile(context.codecs().readSchema(piece.schema())));
        }
        Spill.Writer file = requireNonNull(files.get(piece.sender()));
        run.blocks.add(file.write(ByteBuffer.wrap(piece.block())));
        if (piece.last()) {
            file.close();
        }
    }

    /** Spills no more than it must: from here on the senders encode their runs themselves. */
    private void report(long bufferBytes) {
        for (int index = runs.size() - 1; !spill.hold(heapBytes + bufferBytes) && heapBytes > 0; ) {
            pressure.isSpilling = true;
            while (runs.get(index).heapBytes == 0) {
                index--;
            }
            spillRuns(runs.subList(index, index + 1));
        }
    }

    private void spillRuns(List<SortedRun> chosen) {
        try (Spill.Writer file = spill.newFile()) {
            for (SortedRun run : chosen) {
                if (run.heapBytes > 0) {
                    heapBytes -= run.heapBytes;
                    run.spillTo(file);
                }
            }
        }
    }

    @Override
    public void end() {
        long largestBlock = 0;
        for (SortedRun run : runs) {
            for (Block block : run.blocks) {
                largestBlock = Math.max(largestBlock, block.length());
            }
        }
        long affordable = largestBlock == 0 ? Integer.MAX_VALUE : spill.budgetBytes() / 2 / largestBlock;
        fanIn = (int) Math.min(Integer.MAX_VALUE, Math.max(MIN_FAN_IN, affordable));
        if (largestBlock > 0) {
            report(largestBlock * Math.min(fanIn, runs.size()));
        }
        arriving.clear();
        startMerge();
        resume();
    }

    /** Merges no more runs early than it takes to bring their number down to the fan-in. */
    private void startMerge() {
        if (runs.isEmpty()) {
            heapBytes = 0;
            spill.hold(0);
            return;
        }
        int count = runs.size() <= fanIn ? runs.size() : Math.min(fanIn, runs.size() - fanIn + 1);
        nextToMerge = nextToMerge + count > runs.size() ? 0 : nextToMerge;
        longer = count < runs.size() ? new LongerRun() : null;
        List<SortedRun> neighbours = runs.subList(nextToMerge, nextToMerge + count);
        merging = neighbours.toArray(new SortedRun[0]);
        neighbours.clear();
        Receiver next = longer != null ? longer : context.output(Link.MAIN);
        merge = ClassCopies.instantiate(
                Merge.class,
                TournamentMerge.class,
                Ranked.of(step.order()),
                next,
                context.flow(),
                merging,
                step.limit());
    }

    @Override
    public void resume() {
        if (merge == null && spill.isAsked()) {
            report(0);
        }
        while (merge != null && merge.drain()) {
            merge = null;
            for (SortedRun run : merging) {
                run.discard();
            }
            merging = new SortedRun[0];
            if (longer != null) {
                longer.run.finish(longer.out, longer.file);
                longer.file.close();
                runs.add(nextToMerge++, longer.run);
            }
            startMerge();
        }
    }

    @Override
    public long outputWatermark(long inputWatermarkMillis) {
        return NO_TIME;
    }

    /** Every sender finishes its run before a barrier, so none is incomplete here. */
    @Override
    public void snapshot(StateWriter out) {
        if (heapBytes > 0) {
            spillRuns(runs);
            spill.hold(0);
        }
        BiConsumer<Block, Encoder> saver = spill.saver(out);
        Encoder list = out.unkeyed(RUNS);
        for (SortedRun run : runs) {
            list.writeVarLong(run.blocks.size());
            run.blocks.forEach(block -> saver.accept(block, list));
        }
    }

    @Override
    public void restore(StateReader in) throws Exception {
        Function<Decoder, Block> loader = spill.loader(in);
        for (Decoder list = in.unkeyed(RUNS).get(0); list.hasMore(); ) {
            SortedRun run = new SortedRun(spill);
            for (long blocks = list.readVarLong(); blocks > 0; blocks--) {
                run.blocks.add(loader.apply(list));
            }
            runs.add(run);
        }
    }

    @Override
    public void close() {
        spill.close();
    }
}
