package dev.penstock.aggregate;

/** Reads the words of a sum as a double. */
enum Total {
    OF_LONGS,
    OF_DOUBLES;

    double read(long[] words, int at) {
        return this == OF_LONGS ? (double) words[at] + words[at + 1] * 0x1p64 : Double.longBitsToDouble(words[at]);
    }
}
