package dev.penstock.io.watch;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How far a text has been read, in whatever file it is now. Between looks, only the task that has it may use it. */
public final class Tail {
    private final String firstName;

    /** The first name without its generation. */
    final String family;

    private Sighting sighting;
    private long ageMillis;
    private long offset;
    private long lineEnds;

    Place place = Place.LISTED;

    /** The names of the links that led to the file when it was last listed. */
    List<String> links = List.of();

    /** When the file was last listed or seen to grow. */
    long lastSeenMillis;

    /** Whether the sighting is so old that a change would show in the file's size or time. */
    boolean settled;

    /** Whether the text as sighted holds no further whole line. */
    boolean exhausted;

    /** Whether the file is about to be forgotten, so that its last line needs no ending. */
    boolean ending;

    /** Whether the file was rotated under its reader since the last look. */
    boolean cutShort;

    /** Of the last file with a rotated name that was found to repeat the start of this text. */
    @Nullable
    Digest copy;

    enum Place {
        LISTED,
        /** Not where it was; this look has yet to find out more. */
        SOUGHT,
        /** Moved away or deleted, but still open. */
        HELD,
        GONE
    }

    /** Takes up a text at {@code offset}, which {@code lineEnds} line ends precede. */
    public Tail(String firstName, Sighting sighting, long ageMillis, long offset, long lineEnds) {
        this.firstName = firstName;
        this.family = RotatedNames.withoutGeneration(firstName);
        this.sighting = sighting;
        this.ageMillis = ageMillis;
        this.offset = offset;
        this.lineEnds = lineEnds;
        this.settled = sighting.gzip();
    }

    /** The name under which it was first written. */
    public String firstName() {
        return firstName;
    }

    /** Its file, when that was last seen. */
    public Sighting sighting() {
        return sighting;
    }

    /** Its place in the reading order: when it was last modified under a name that it kept. */
    public long ageMillis() {
        return ageMillis;
    }

    /** Where the unread text starts. */
    public long offset() {
        return offset;
    }

    /** The number of line ends before the offset. */
    public long lineEnds() {
        return lineEnds;
    }

    /** Which of that many splits has it. A file and its generations stay together, and so in order. */
    public int split(int splits) {
        return Math.floorMod(family.hashCode(), splits);
    }

    /** As {@link #split(int)}, for the tail with this first name. */
    public static int split(String firstName, int splits) {
        return Math.floorMod(RotatedNames.withoutGeneration(firstName).hashCode(), splits);
    }

    /** Whether the file was rotated under its reader, so that only another look can find the rest. */
    public boolean isCutShort() {
        return cutShort;
    }

    /** Notes progress. */
    public void readTo(long newOffset, long newLineEnds) {
        offset = newOffset;
        lineEnds = newLineEnds;
    }

    /** Notes that there is no further line until the file changes. */
    public void exhaust() {
        exhausted = true;
    }

    /** Whether a checkpoint must hold it. One that has gone and was read to its end would pass for a loss on a restore. */
    public boolean isWorthSaving() {
        return place == Place.LISTED || hasUnreadBytes();
    }

    boolean hasUnreadBytes() {
        return offset < sighting.lengthBytes();
    }

    /** Copying or compressing gives a file a new time, but its lines are still older than its successor's. */
    void seenAs(Sighting now) {
        boolean inPlace = now.name().equals(sighting.name()) || sighting.lengthBytes() == 0;
        if (inPlace && now.lengthBytes() > sighting.lengthBytes()) {
            ageMillis = now.modifiedMillis();
        }
        ageMillis = Math.min(ageMillis, now.modifiedMillis());
        exhausted &= now.equals(sighting);
        offset = Math.min(offset, now.lengthBytes());
        sighting = now;
    }

    /** The names whose rotated forms a copy of this text may have. */
    Set<String> names() {
        Set<String> names = new LinkedHashSet<>(links);
        names.add(sighting.name());
        names.add(firstName);
        names.add(family);
        return names;
    }
}
