package dev.penstock.mapreduce;

import org.jspecify.annotations.Nullable;

/** A script threw or ran too long. The message has its file and line. */
final class ScriptFailure extends IllegalArgumentException {
    ScriptFailure(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
