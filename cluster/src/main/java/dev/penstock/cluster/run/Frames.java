package dev.penstock.cluster.run;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one member sends to and receives from the others for one job. A frame is the partition that takes it to its member,
 * its kind, the execution and the channel that it belongs to, and a body. Frames from one member to another keep their order.
 */
final class Frames {
    static final int HEADER_BYTES = Integer.BYTES + 1 + Long.BYTES + Integer.BYTES;
    static final byte BATCH = 0;
    static final byte RECEIPT = 1;
    static final byte MESSAGE = 2;
    static final byte END = 3;

    private final List<Integer> partitions;
    private final Consumer<byte[]> messages;
    private final Runnable end;
    private final Queue<byte[]> outgoing = new ConcurrentLinkedQueue<>();
    private long execution;
    private Map<Integer, RemoteChannel> channels = new HashMap<>();

    /** Creates the frames of a member, given a partition of each member and what to do with messages and at the end. */
    Frames(List<Integer> partitions, Consumer<byte[]> messages, Runnable end) {
        this.end = end;
        this.partitions = partitions;
        this.messages = messages;
    }

    static int partitionOf(byte[] frame) {
        return ByteBuffer.wrap(frame).getInt();
    }

    /** Fills in the header of a frame and sends it. Any thread may call this. */
    void send(int member, byte kind, long ofExecution, int channel, byte[] frame) {
        ByteBuffer.wrap(frame)
                .putInt(partitions.get(member))
                .put(kind)
                .putLong(ofExecution)
                .putInt(channel);
        outgoing.add(frame);
    }

    void sendMessage(int member, byte[] body) {
        byte[] frame = new byte[HEADER_BYTES + body.length];
        System.arraycopy(body, 0, frame, HEADER_BYTES, body.length);
        send(member, MESSAGE, 0, 0, frame);
    }

    byte @Nullable [] pollOutgoing() {
        return outgoing.poll();
    }

    /** Hands a frame on, without waiting. Those of an execution that is over are dropped. */
    void receive(byte[] frame) {
        ByteBuffer header = ByteBuffer.wrap(frame).position(Integer.BYTES);
        byte kind = header.get();
        if (kind == MESSAGE) {
            messages.accept(frame);
        } else if (kind == END) {
            end.run();
        } else {
            RemoteChannel channel = channel(header.getLong(), header.getInt());
            if (channel != null && kind == BATCH) {
                channel.arrived(frame);
            } else if (channel != null) {
                channel.receipt(header.getLong());
            }
        }
    }

    /** A channel, or null if its execution is over. A batch can arrive before this member has heard of its execution. */
    synchronized @Nullable RemoteChannel channel(long ofExecution, int id) {
        if (ofExecution > execution) {
            execution = ofExecution;
            channels = new HashMap<>();
        }
        return ofExecution < execution
                ? null
                : channels.computeIfAbsent(id, key -> new RemoteChannel(this, ofExecution, id));
    }

    synchronized int channelCount() {
        return channels.size();
    }
}
