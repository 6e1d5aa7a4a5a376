package dev.penstock.cluster.data;

import dev.penstock.codec.StoredName;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The file that a member keeps in the data directory. Commands find the cluster by it, and other members take it as proof
 * that the directory is shared. That of a member which was killed stays until another takes its address.
 *
 * @param token the file's name, new for each start
 * @param startMillis when the process started, since process ids are used again
 */
@StoredName("cluster.data.MemberCard")
public record MemberCard(String token, String address, String clusterName, long pid, long startMillis) {
    /** The start of a process is derived from the machine's boot time, which moves when its clock is set. */
    private static final long START_TOLERANCE_MILLIS = 2000;

    /** Writes the card of this process, in place of any with the same address. */
    public static MemberCard register(DataDirectory data, String address, String clusterName) throws IOException {
        for (MemberCard former : all(data)) {
            if (former.address.equals(address)) {
                former.remove(data);
            }
        }
        ProcessHandle self = ProcessHandle.current();
        MemberCard card =
                new MemberCard(UUID.randomUUID().toString(), address, clusterName, self.pid(), startMillisOf(self));
        RecordFile.write(data.members().resolve(card.token), card);
        return card;
    }

    /** All cards, by address. */
    public static List<MemberCard> all(DataDirectory data) throws IOException {
        List<MemberCard> cards = new ArrayList<>();
        for (String name : Disk.local().list(data.members())) {
            MemberCard card =
                    name.startsWith(".") ? null : RecordFile.read(data.members().resolve(name), MemberCard.class);
            if (card != null) {
                cards.add(card);
            }
        }
        cards.sort(Comparator.comparing(MemberCard::address));
        return cards;
    }

    /** Whether there is a card of this name. */
    public static boolean exists(DataDirectory data, String token) {
        try {
            return token.matches("[0-9a-f-]+")
                    && Disk.local().exists(data.members().resolve(token));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Deletes the card. */
    public void remove(DataDirectory data) throws IOException {
        Files.deleteIfExists(data.members().resolve(token));
    }

    /** The member's process, if it runs on this machine. One that has ended and is not yet reaped has no command. */
    public Optional<ProcessHandle> process() {
        return ProcessHandle.of(pid)
                .filter(process -> process.info().command().isPresent())
                .filter(process ->
                        startMillis > 0 && Math.abs(startMillisOf(process) - startMillis) <= START_TOLERANCE_MILLIS);
    }

    private static long startMillisOf(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }
}
