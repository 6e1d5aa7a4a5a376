package dev.penstock.engine.op.sort;

/** The items of several runs in one order. Of equal items, those of an earlier run come first. */
interface Merge {
    /** Hands items over while the flow allows, up to the limit. Returns true when there are no more. */
    boolean drain();
}
