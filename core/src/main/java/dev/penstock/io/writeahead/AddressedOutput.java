package dev.penstock.io.writeahead;

import dev.penstock.codec.StoredName;
import dev.penstock.io.WriteAheadTarget;

/** Output with the {@link WriteAheadTarget#destination} that it was made for. Stored in checkpoints. */
@StoredName("io.AddressedOutput")
public record AddressedOutput(Object destination, LoggedOutput output) {}
