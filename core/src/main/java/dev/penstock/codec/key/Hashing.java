package dev.penstock.codec.key;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The arithmetic of key hashes. Checkpoints are laid out by these hashes, so nothing here may ever change. */
final class Hashing {
    static final long NULL = 0x243f6a8885a308d3L;
    static final long SEQUENCE = 0x13198a2e03707344L;
    static final long FIELDS = 0xa4093822299f31d0L;
    static final long UNORDERED = 0x082efa98ec4e6c89L;
    private static final long STRING = 0x452821e638d01377L;
    private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

    private Hashing() {}

    /** Takes one more word into a running hash: both halves of a 128-bit product, folded. */
    static long step(long hash, long word) {
        long bits = hash ^ word;
        return (bits * MULTIPLIER) ^ Math.multiplyHigh(bits, MULTIPLIER);
    }

    static long ofPair(long first, long second) {
        return Keys.mix(step(step(SEQUENCE, first), second));
    }

    static long ofDouble(double value) {
        return Keys.mix(Double.doubleToLongBits(value));
    }

    static long ofBoolean(boolean value) {
        return Keys.mix(value ? 1 : 0);
    }

    static long ofString(@Nullable String text) {
        if (text == null) {
            return NULL;
        }
        int length = text.length();
        long hash = STRING + length * MULTIPLIER;
        int i = 0;
        for (; i < length - 3; i += 4) {
            hash = step(
                    hash,
                    text.charAt(i)
                            | (long) text.charAt(i + 1) << 16
                            | (long) text.charAt(i + 2) << 32
                            | (long) text.charAt(i + 3) << 48);
        }
        if (i < length) {
            // The first, middle and last of the remaining one to three characters cover them all without a loop.
            hash = step(
                    hash,
                    text.charAt(i)
                            | (long) text.charAt((i + length) >>> 1) << 16
                            | (long) text.charAt(length - 1) << 32);
        }
        return Keys.mix(hash);
    }

    static long ofBytes(byte[] bytes) {
        ByteBuffer words = ByteBuffer.wrap(bytes);
        long hash = SEQUENCE + bytes.length * MULTIPLIER;
        while (words.remaining() >= Long.BYTES) {
            hash = step(hash, words.getLong());
        }
        long tail = 0;
        while (words.hasRemaining()) {
            tail = tail << 8 | (words.get() & 0xff);
        }
        return Keys.mix(step(hash, tail));
    }
}
