package dev.penstock.jdbc;

import dev.penstock.codec.StoredName;
import java.io.Serializable;

/** How a sink's rows are written, and where their markers are. Stored in checkpoints, with the rows that wait. */
@StoredName("jdbc.Destination")
record Destination(Command command, String markerTable) implements Serializable {}
