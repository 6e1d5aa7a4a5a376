package dev.penstock.engine.checkpoint;

import java.nio.file.Path;

/** A checkpoint cannot be used, and trying again will not help. */
public final class CheckpointException extends IllegalStateException {
    CheckpointException(String message) {
        super(message);
    }

    /** The error for a file that is not as it was written. */
    public static CheckpointException damaged(Path file, String how) {
        return new CheckpointException(
                "The checkpoint file " + file + " is damaged: " + how + ". Put back a copy of it, or"
                        + " start again with JobConfig.startAfresh(); an older checkpoint would repeat committed output.");
    }
}
