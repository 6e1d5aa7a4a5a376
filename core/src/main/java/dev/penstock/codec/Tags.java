package dev.penstock.codec;

/** The number that precedes each value. The commonest types have fixed ones; the others are numbered by their schema. */
final class Tags {
    static final int NULL = 0;
    static final int FALSE = 1;
    static final int TRUE = 2;
    static final int INTEGER = 3;
    static final int LONG = 4;
    static final int DOUBLE = 5;
    static final int STRING = 6;
    static final int FIRST_OF_SCHEMA = 7;

    private Tags() {}
}
