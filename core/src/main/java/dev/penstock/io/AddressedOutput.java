package dev.penstock.io;

import dev.penstock.codec.StoredName;

/** Output with the {@link WriteAheadTarget#destination} that it was made for. Stored in checkpoints. */
@StoredName("io.AddressedOutput")
record AddressedOutput(Object destination, LoggedOutput output) {}
