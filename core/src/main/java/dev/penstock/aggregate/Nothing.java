package dev.penstock.aggregate;

/** The accumulator of a reduction that has seen no item. */
enum Nothing {
    YET
}
