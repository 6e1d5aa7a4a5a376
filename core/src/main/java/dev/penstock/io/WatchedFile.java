package dev.penstock.io;

import dev.penstock.codec.StoredName;
import java.io.File;

/**
 * How far a text has been read, under whatever name it has now. Stored in checkpoints.
 *
 * @param firstName the name under which it was first seen
 * @param ageMillis its place in the reading order: when it was last modified under a name that it kept
 * @param lineEnds the number of line ends before {@code offset}
 */
@StoredName("io.WatchedFile")
record WatchedFile(String firstName, FileSighting sighting, long ageMillis, long offset, long lineEnds) {
    static WatchedFile unread(FileSighting sighting) {
        return new WatchedFile(sighting.name(), sighting, sighting.modifiedMillis(), 0, 0);
    }

    /** Copying or compressing gives a file a new time, but its lines are still older than its successor's. */
    WatchedFile seenAs(FileSighting now) {
        boolean grew = now.name().equals(sighting.name()) && now.lengthBytes() > sighting.lengthBytes();
        return new WatchedFile(
                firstName, now, grew ? now.modifiedMillis() : ageMillis, Math.min(offset, now.lengthBytes()), lineEnds);
    }

    WatchedFile readTo(long newOffset, long moreLineEnds) {
        return new WatchedFile(firstName, sighting, ageMillis, newOffset, lineEnds + moreLineEnds);
    }

    /** What the names that rotation gives to this file start with. */
    String stem() {
        String name = sighting.name();
        int dot = name.indexOf('.', name.lastIndexOf(File.separatorChar) + 1);
        return dot < 0 ? name : name.substring(0, dot);
    }

    boolean mayRotateTo(String name) {
        return FileSighting.isRotatedName(name, sighting.name()) || FileSighting.isRotatedName(name, firstName);
    }
}
