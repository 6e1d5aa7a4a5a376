package dev.penstock.io;

import java.util.List;

/** The position of a {@link WatchSource}. Stored in checkpoints. */
record WatchPosition(List<WatchedFile> files) {}
