package dev.penstock.operator;

/**
 * Which timestamps the sources upstream of a task take for wrong. It travels ahead of the items that it concerns, so that no
 * item needs a mark. Both bounds only widen, so it does not matter in which order a task hears of them.
 *
 * @param earliestMillis the least timestamp that was ever doubted
 * @param trustedMillis the greatest timestamp that some split would believe
 */
public record Doubt(long earliestMillis, long trustedMillis) {
    /** Doubts nothing. */
    public static final Doubt NONE = new Doubt(Long.MAX_VALUE, Operator.NO_TIME);

    /** What this and another say together. */
    public Doubt and(Doubt other) {
        return new Doubt(Math.min(earliestMillis, other.earliestMillis), Math.max(trustedMillis, other.trustedMillis));
    }

    /** Timestamps from this one on are in doubt. None is while there is no trusted time to set it against. */
    public long fromMillis() {
        return trustedMillis == Operator.NO_TIME ? Long.MAX_VALUE : Math.max(earliestMillis, trustedMillis + 1);
    }
}
