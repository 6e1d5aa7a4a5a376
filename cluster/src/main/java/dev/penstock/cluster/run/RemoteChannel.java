package dev.penstock.cluster.run;

import static java.util.Objects.requireNonNull;

import dev.penstock.cluster.wire.BatchCodec;
import dev.penstock.codec.Codecs;
import dev.penstock.engine.exchange.Channel;
import dev.penstock.operator.Batch;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * One end of a channel between two members. The sending task encodes and the receiving task decodes, each on its own thread.
 *
 * <p>Jet's flow control holds back a whole edge, while barrier alignment must hold back one channel and let the others run.
 * So a channel stays bounded as a local one is: the receiver sends receipts for what it has taken, and the sender keeps
 * within a window of them.
 */
final class RemoteChannel implements Channel {
    private static final long MIN_WINDOW = 64 << 10;
    private static final long MAX_WINDOW = 2 << 20;
    private static final long RECEIPT_EVERY = MIN_WINDOW / 2;

    private final Frames frames;
    private final long execution;
    private final int id;
    private final Queue<byte[]> arrivals = new ConcurrentLinkedQueue<>();
    private volatile Runnable wake = () -> {};
    private @Nullable BatchCodec codec;
    private int member;
    private long window;

    /** The weight of the batches that this end has sent or taken, and how much of that a receipt covers. */
    private long passed;

    private volatile long receipted;

    RemoteChannel(Frames frames, long execution, int id) {
        this.frames = frames;
        this.execution = execution;
        this.id = id;
    }

    /** Gives this end to a task, before that starts. */
    RemoteChannel attach(int otherMember, Codecs codecs, Runnable wakeTask) {
        this.member = otherMember;
        this.codec = new BatchCodec(codecs);
        this.wake = wakeTask;
        return this;
    }

    /** Bytes bound the memory, and items and batches the time that a barrier waits behind them. */
    private static long weight(byte[] frame, Batch batch) {
        return Math.max(frame.length, 1024 + 32L * batch.size);
    }

    @Override
    public boolean offer(Batch batch) {
        if (window == 0) {
            long share = Runtime.getRuntime().maxMemory() / 16 / Math.max(1, frames.channelCount());
            window = Math.max(MIN_WINDOW, Math.min(MAX_WINDOW, share));
        }
        if (passed - receipted >= window) {
            return false;
        }
        byte[] frame = requireNonNull(codec).encode(batch, Frames.HEADER_BYTES);
        passed += weight(frame, batch);
        frames.send(member, Frames.BATCH, execution, id, frame);
        return true;
    }

    void receipt(long taken) {
        receipted = taken;
        wake.run();
    }

    void arrived(byte[] frame) {
        arrivals.add(frame);
        wake.run();
    }

    @Override
    public @Nullable Batch poll() {
        byte[] frame = arrivals.poll();
        if (frame == null) {
            return null;
        }
        Batch batch = requireNonNull(codec).decode(frame, Frames.HEADER_BYTES);
        passed += weight(frame, batch);
        if (passed - receipted >= RECEIPT_EVERY) {
            receipted = passed;
            byte[] receipt = ByteBuffer.allocate(Frames.HEADER_BYTES + Long.BYTES)
                    .putLong(Frames.HEADER_BYTES, passed)
                    .array();
            frames.send(member, Frames.RECEIPT, execution, id, receipt);
        }
        return batch;
    }
}
