package dev.penstock.io;

/** Output with the {@link WriteAheadTarget#destination} that it was made for. Stored in checkpoints. */
record AddressedOutput(Object destination, LoggedOutput output) {}
