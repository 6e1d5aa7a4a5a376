package dev.penstock.engine.exchange;

import dev.penstock.operator.Operator;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Merges the watermarks of several inputs: time is as far as the slowest input that is neither idle nor ended. When there is
 * no such input it is as far as the fastest, so that the order in which they fell silent does not matter.
 */
final class WatermarkMerger {
    private final long[] watermarks;
    private final BitSet silent = new BitSet();
    private final BitSet timeless = new BitSet();
    private long mergedMillis = Operator.NO_TIME;

    WatermarkMerger(int inputs) {
        watermarks = new long[inputs];
        Arrays.fill(watermarks, Operator.NO_TIME);
    }

    /** Has an input that carries no time never hold it back. */
    void ignore(int input) {
        timeless.set(input);
    }

    /** Records where an input stands. */
    void update(int input, long watermarkMillis, boolean idleOrEnded) {
        if (watermarkMillis <= watermarks[input] && idleOrEnded == silent.get(input)) {
            return;
        }
        watermarks[input] = Math.max(watermarks[input], watermarkMillis);
        silent.set(input, idleOrEnded);
        long slowest = Long.MAX_VALUE;
        long fastest = Operator.NO_TIME;
        for (int i = 0; i < watermarks.length; i++) {
            slowest = silent.get(i) || timeless.get(i) ? slowest : Math.min(slowest, watermarks[i]);
            fastest = Math.max(fastest, watermarks[i]);
        }
        mergedMillis = Math.max(mergedMillis, Math.min(slowest, fastest));
    }

    /** The merged watermark, which never goes back. */
    long watermarkMillis() {
        return mergedMillis;
    }

    boolean isSilent(int input) {
        return silent.get(input);
    }

    boolean areAllSilent() {
        return silent.cardinality() == watermarks.length;
    }
}
