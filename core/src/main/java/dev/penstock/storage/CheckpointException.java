package dev.penstock.storage;

import java.nio.file.Path;

/** A checkpoint cannot be used, and trying again will not help. */
public final class CheckpointException extends IllegalStateException {
    private final boolean fenced;

    public CheckpointException(String message) {
        this(message, false);
    }

    public CheckpointException(String message, boolean fenced) {
        super(message);
        this.fenced = fenced;
    }

    /** Whether another execution has taken the job over, so that the job itself has not failed. */
    public boolean isFenced() {
        return fenced;
    }

    /** The error for a file that is not as it was written. */
    public static CheckpointException damaged(Path file, String how) {
        return new CheckpointException(
                "The checkpoint file " + file + " is damaged: " + how + ". Put back a copy of it, or"
                        + " start again with JobConfig.startAfresh(); an older checkpoint would repeat committed output.");
    }
}
