package dev.penstock.engine.table;

import dev.penstock.codec.key.Keys;

/** The fixed division of all keys into groups. A task owns a range of groups, and checkpoints are indexed by group. */
public final class KeyGroups {
    public static final int COUNT = 1024;

    private KeyGroups() {}

    /** The group of a key's words. Checkpoints depend on this function: it must never change. */
    static int of(long low, long high) {
        return (int) (Keys.mix(low + high * 0xC2B2AE3D27D4EB4FL) >>> 54);
    }

    /** The task that owns a group. */
    public static int owner(int group, int tasks) {
        return group * tasks / COUNT;
    }
}
