package dev.penstock.io.file;

import java.io.Serializable;

/** When a part file is closed: on reaching a size, and at the first checkpoint at which it has a certain age. */
public record Rolling(long sizeBytes, long intervalMillis) implements Serializable {
    public static final Rolling AT_CHECKPOINTS = new Rolling(Long.MAX_VALUE, 0);
}
