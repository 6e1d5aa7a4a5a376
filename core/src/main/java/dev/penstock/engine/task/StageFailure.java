package dev.penstock.engine.task;

import dev.penstock.codec.CodecException;
import dev.penstock.io.ExistingOutputException;
import dev.penstock.operator.FaultyJobException;
import dev.penstock.operator.Flow;
import dev.penstock.storage.CheckpointException;
import org.jspecify.annotations.Nullable;

/** Why a task stopped, in words for the user. Its cause is the original exception. */
public final class StageFailure extends RuntimeException {
    private static final int MAX_ITEM_CHARS = 200;

    /** Whether running again from a checkpoint could help. */
    public enum Kind {
        /** A function threw on an item. It will probably do so again. */
        ITEM,
        /** A connector or the disk failed, which may pass. */
        OUTAGE,
        /** The job cannot work as it is. */
        PERMANENT
    }

    private final Kind kind;

    private StageFailure(String message, Throwable cause, Kind kind) {
        super(message, cause, false, false);
        this.kind = isPermanent(cause) ? Kind.PERMANENT : kind;
    }

    /** A failure of a stage that concerns no one item. */
    public static StageFailure of(String stage, Throwable cause) {
        return during("Stage \"" + stage + "\" failed", cause);
    }

    /** A failure in something other than a stage, such as {@code The checkpoint failed}. */
    public static StageFailure during(String what, Throwable cause) {
        return cause instanceof StageFailure failure
                ? failure
                : new StageFailure(what + ": " + describe(cause), cause, Kind.OUTAGE);
    }

    static StageFailure onItem(String stage, Object item, @Nullable String location, Throwable cause) {
        String where = location == null ? shorten(item) : location + " (" + shorten(item) + ")";
        String advice =
                isSkippable(cause) ? "\nTo keep going past such records, write this stage's failures() to a sink." : "";
        return new StageFailure(
                "Stage \"" + stage + "\" failed on " + where + ": " + describe(cause) + advice, cause, Kind.ITEM);
    }

    /** Whether a cause is about its item, and not about the job or the process. */
    static boolean isSkippable(Throwable cause) {
        return !isPermanent(cause) && !(cause instanceof InterruptedException);
    }

    private static boolean isPermanent(Throwable cause) {
        return !(cause instanceof Exception)
                || cause instanceof FaultyJobException
                || cause instanceof ExistingOutputException
                || cause instanceof CodecException
                || cause instanceof CheckpointException
                || cause instanceof Flow.OverflowException;
    }

    /** Whether running again could help. */
    public Kind kind() {
        return kind;
    }

    private static String describe(Throwable cause) {
        String type = cause.getClass().getSimpleName();
        String message = cause.getMessage();
        if (message == null) {
            return type;
        }
        return cause instanceof Exception && isPermanent(cause) ? message : type + ": " + message;
    }

    /** An item as one short line. */
    static String shorten(Object item) {
        String text;
        try {
            text = item instanceof byte[] bytes ? bytes.length + " bytes" : String.valueOf(item.toString());
        } catch (RuntimeException e) {
            text = "a " + item.getClass().getName();
        }
        String line = text.length() > MAX_ITEM_CHARS ? text.substring(0, MAX_ITEM_CHARS) + "..." : text;
        line = line.replaceAll("\\p{Cntrl}", " ");
        return item instanceof CharSequence ? '"' + line + '"' : line;
    }
}
