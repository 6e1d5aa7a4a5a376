package dev.penstock.io.writeahead;

import dev.penstock.codec.StoredName;
import dev.penstock.io.StagedOutput;

/**
 * The records from {@code first} to before {@code end} of one writer, as chunks: first those of a {@link StagedOutput}'s file,
 * if there is one, and then the tail, unless that is empty. Stored in checkpoints.
 *
 * @param settled how many of the writer's records were committed before this was prepared
 */
@SuppressWarnings("ArrayRecordComponent")
public // Never compared.
@StoredName("io.LoggedOutput") record LoggedOutput(
        String writer, long first, long end, long fileBytes, byte[] tail, long settled) {}
