package dev.penstock.io.file;

import dev.penstock.io.ConnectorContext;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Says in a file's name who wrote it: {@code 3f2a9c1b4d5e-07c1a9f3-0002} is a run, a stage and an execution. Two sinks can
 * thus share a directory, and a restore can tell its own leftovers from everything else.
 */
public record OutputTag(String run, String stage, long execution) {
    private static final int RUN_DIGITS = 12;
    private static final int STAGE_DIGITS = 8;

    public static OutputTag of(ConnectorContext context) {
        HexFormat hex = HexFormat.of();
        long run = context.runId().getMostSignificantBits() * 0x9E3779B97F4A7C15L
                + context.runId().getLeastSignificantBits();
        return new OutputTag(
                hex.toHexDigits(run, RUN_DIGITS),
                hex.toHexDigits(context.stageName().hashCode()),
                context.execution());
    }

    /** The tag that follows {@code prefix} in a file's name, or null if no sink wrote that name. */
    static @Nullable OutputTag parse(String name, String prefix) {
        if (!name.startsWith(prefix)) {
            return null;
        }
        String[] fields = name.substring(prefix.length()).split("-", 4);
        if (fields.length < 4 || fields[0].length() != RUN_DIGITS || fields[1].length() != STAGE_DIGITS) {
            return null;
        }
        try {
            HexFormat.fromHexDigitsToLong(fields[0]);
            HexFormat.fromHexDigits(fields[1]);
            return new OutputTag(fields[0], fields[1], Long.parseLong(fields[2]));
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** Pads a number, so that names sort in the order written. */
    static String padded(long number, int digits) {
        String text = Long.toString(number);
        return "0".repeat(Math.max(0, digits - text.length())) + text;
    }

    /** Starts a name that {@link #parse} understands. */
    public String startName(String prefix) {
        return prefix + run + '-' + stage + '-' + padded(execution, 4) + '-';
    }

    /** Deletes what this stage wrote under {@code prefix} in earlier executions. Later ones may be running already. */
    void deleteLeftovers(Disk disk, Path directory, String prefix) throws IOException {
        for (String name : disk.list(directory)) {
            OutputTag other = parse(name, prefix);
            if (other != null && other.run.equals(run) && other.stage.equals(stage) && other.execution < execution) {
                disk.delete(directory.resolve(name));
            }
        }
    }
}
