package dev.penstock.io.watch;

import dev.penstock.codec.StoredName;

/** The form in which checkpoints store a {@link Tail}. */
@StoredName("io.WatchedFile")
record WatchedFile(String firstName, FileSighting sighting, long ageMillis, long offset, long lineEnds) {
    static WatchedFile of(Tail tail) {
        return new WatchedFile(
                tail.firstName(), FileSighting.of(tail.sighting()), tail.ageMillis(), tail.offset(), tail.lineEnds());
    }

    Tail restored() {
        return new Tail(firstName, sighting.restored(), ageMillis, offset, lineEnds);
    }
}
