package dev.penstock.benchmarks.input;

/** Random numbers as pure functions of an index. */
public final class Seeded {
    private Seeded() {}

    /** SplitMix64's output for this index: a one-to-one function whose values look random. */
    public static long mix(long index) {
        long bits = (index + 1) * 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }

    /** A number below the bound, from the high half of the bits. */
    public static long high(long bits, int bound) {
        return ((bits >>> 32) * bound) >>> 32;
    }

    /** A number below the bound, from the low half of the bits. */
    public static long low(long bits, int bound) {
        return high(bits << 32, bound);
    }
}
