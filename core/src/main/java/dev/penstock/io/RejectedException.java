package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.StoredName;
import org.jspecify.annotations.Nullable;

/** A server has refused a record for what it holds, and would do so again. */
@StoredName("io.RejectedException")
public final class RejectedException extends Exception {
    /** Short enough for a column of 4,000 bytes. */
    private static final int MAX_REASON_CHARS = 1000;

    /** Keeps the start of the server's reason. There is no cause if the rejection is repeated from a marker. */
    public RejectedException(String reason, @Nullable Throwable cause) {
        super(reason.length() > MAX_REASON_CHARS ? reason.substring(0, MAX_REASON_CHARS) : reason, cause);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
