package dev.penstock.job;

import dev.penstock.codec.StoredName;
import org.jspecify.annotations.Nullable;

/**
 * An item that a stage could not handle, as its {@code failures()} emit it.
 *
 * @param stage the name of the stage
 * @param item the stage's input item, or the raw record if a source could not parse it
 * @param location where the item came from, such as {@code orders.csv line 1041}; null if that is not known
 * @param cause what was thrown
 */
@StoredName("job.Failure")
public record Failure(String stage, Object item, @Nullable String location, Exception cause) {}
