package dev.penstock.engine.seeded;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;

/** The content of a file on a {@link SimulatedDisk}, shared by all its names. Files only grow at the end. */
final class SimulatedFile {
    private byte[] bytes = {};
    private int length;
    private int syncedLength;

    int length() {
        return length;
    }

    byte[] read(long offset, int count) {
        return count == 0 ? new byte[0] : Arrays.copyOfRange(bytes, (int) offset, (int) offset + count);
    }

    void append(ByteBuffer source, int count) {
        if (count > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + count, 2 * bytes.length));
        }
        source.get(bytes, length, count);
        length += count;
    }

    void sync() {
        syncedLength = length;
    }

    void truncate(long newLength) {
        length = (int) Math.min(length, newLength);
        sync();
    }

    void flip(long offset, int bits) {
        bytes[(int) Objects.checkIndex(offset, length)] ^= (byte) bits;
    }

    /** Decides the fate of the unsynced tail: all, none or some of its length stays, perhaps with a range never written. */
    void powerCut(SplittableRandom random) {
        if (length == syncedLength) {
            return;
        }
        length = switch (random.nextInt(3)) {
            case 0 -> length;
            case 1 -> syncedLength;
            default -> random.nextInt(syncedLength, length);
        };
        if (length > syncedLength && random.nextBoolean()) {
            int start = random.nextInt(syncedLength, length);
            int end = random.nextInt(start, length) + 1;
            boolean zeros = random.nextBoolean();
            for (int i = start; i < end; i++) {
                bytes[i] = zeros ? 0 : (byte) random.nextInt();
            }
        }
        sync();
    }
}
