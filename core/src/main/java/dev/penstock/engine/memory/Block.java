package dev.penstock.engine.memory;

/** Whole encoded records in a spill file, which are read in one piece. */
public final class Block {
    /** Large enough to make a read worth its system calls, and small enough to hold one of each of many runs. */
    public static final int TARGET_BYTES = 1 << 16;

    final SpillFile file;
    final long offset;
    final int length;
    final int checksum;

    Block(SpillFile file, long offset, int length, int checksum) {
        this.file = file;
        this.offset = offset;
        this.length = length;
        this.checksum = checksum;
    }

    /** The number of bytes. */
    public int length() {
        return length;
    }
}
