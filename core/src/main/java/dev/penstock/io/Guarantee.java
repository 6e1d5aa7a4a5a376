package dev.penstock.io;

/** What a connector can promise about each item when its job is restored from a checkpoint. */
public enum Guarantee {
    /** Items may be lost: the source cannot read them again. */
    AT_MOST_ONCE,
    /** Items since the last checkpoint may be repeated: the sink cannot take them back. */
    AT_LEAST_ONCE,
    /** No item is lost or repeated. */
    EXACTLY_ONCE
}
