package dev.penstock.cluster.data;

import dev.penstock.codec.StoredName;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobMetrics.Departure;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the members that run a job leave in its directory, for those that go on after them. None of it is in the job's
 * record, so a member that is dying or cut off cannot overwrite the job's status with it.
 */
public final class JobTraces {
    private static final String PRESENT = "present-";
    private static final String LEFT = "left-";

    private final Path directory;

    /**
     * How a running job stood a moment ago.
     *
     * @param losses how often members were lost under it since it last got anywhere
     * @param isWaiting whether it is held back, and so cannot be what kills a member
     */
    @StoredName("cluster.data.JobTraces$Standing")
    public record Standing(JobMetrics metrics, int losses, boolean isWaiting) {}

    JobTraces(Path directory) {
        this.directory = directory;
    }

    public @Nullable Standing standing() throws IOException {
        return RecordFile.read(directory.resolve("standing"), Standing.class);
    }

    public void write(Standing standing) throws IOException {
        RecordFile.write(directory.resolve("standing"), standing);
    }

    public void forgetStanding() throws IOException {
        Files.deleteIfExists(directory.resolve("standing"));
    }

    /** The job's call of {@code System.exit}, if it has made one. */
    public JobRecord.@Nullable Cause exit() throws IOException {
        return RecordFile.read(directory.resolve("exit"), JobRecord.Cause.class);
    }

    void writeExit(JobRecord.Cause call) throws IOException {
        RecordFile.write(directory.resolve("exit"), call);
    }

    /** The sign that a member takes part in one execution of the job. */
    public Presence presenceOf(UUID member, long execution) {
        return new Presence(member + "-" + Long.toHexString(execution));
    }

    /** Removes the signs of all but these members, and says who has gone, in the order in which they went. */
    public List<Departure> takeDepartures(List<UUID> members) throws IOException {
        List<Departure> departures = new ArrayList<>();
        for (String name : Disk.local().list(directory)) {
            boolean isLost = name.startsWith(PRESENT);
            if ((isLost || name.startsWith(LEFT))
                    && members.stream().noneMatch(member -> name.contains(member.toString()))) {
                Path file = directory.resolve(name);
                ifStillThere(() -> {
                    long lastSeenMillis = Files.getLastModifiedTime(file).toMillis();
                    departures.add(new Departure(Files.readString(file), lastSeenMillis, isLost));
                    Files.delete(file);
                });
            }
        }
        departures.sort(Comparator.comparingLong(Departure::timeMillis));
        return departures;
    }

    private interface FileAction {
        void run() throws IOException;
    }

    private static void ifStillThere(FileAction action) throws IOException {
        try {
            action.run();
        } catch (NoSuchFileException e) {
            // The member has ended its part meanwhile, or the others have taken it for lost.
        }
    }

    /** A file that holds a member's address. Only a member that is lost leaves it behind as it is. */
    public final class Presence {
        private final String name;
        private final Path file;

        private Presence(String name) {
            this.name = name;
            this.file = directory.resolve(PRESENT + name);
        }

        public void begin(String address) throws IOException {
            Files.writeString(file, address);
        }

        /** Notes that the member is still there. */
        public void renew() throws IOException {
            ifStillThere(() -> Files.setLastModifiedTime(file, FileTime.from(Instant.now())));
        }

        /** Notes that the member leaves the cluster because it was asked to. */
        public void leave() throws IOException {
            renew();
            ifStillThere(() -> Files.move(file, directory.resolve(LEFT + name)));
        }

        /** The member stays, and the execution is over. */
        public void end() throws IOException {
            Files.deleteIfExists(file);
        }
    }
}
