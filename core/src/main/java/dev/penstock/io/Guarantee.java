package dev.penstock.io;

import dev.penstock.codec.StoredName;

/** What a connector can promise about each item when its job is restored from a checkpoint. */
@StoredName("io.Guarantee")
public enum Guarantee {
    /** Items may be lost: the source cannot read them again. */
    AT_MOST_ONCE,
    /** Items since the last checkpoint may be repeated: the sink cannot take them back. */
    AT_LEAST_ONCE,
    /** No item is lost or repeated. */
    EXACTLY_ONCE
}
