package dev.penstock.aggregate;

import dev.penstock.codec.StoredName;

/** The accumulator of a reduction that has seen no item. */
@StoredName("aggregate.Nothing")
enum Nothing {
    YET
}
