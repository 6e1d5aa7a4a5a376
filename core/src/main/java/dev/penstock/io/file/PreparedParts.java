package dev.penstock.io.file;

import dev.penstock.codec.StoredName;
import java.util.List;
import java.util.Map;

/**
 * What one writer of part files has made durable. Stored in checkpoints.
 *
 * @param closed the staged names of the parts to commit
 * @param open the staged name and the synced length of the part that goes on, if there is one
 */
@StoredName("io.PreparedParts")
record PreparedParts(String directory, List<String> closed, Map<String, Long> open) {}
