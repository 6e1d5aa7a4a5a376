package dev.penstock.cluster;

import dev.penstock.cluster.data.DataDirectory;
import dev.penstock.cluster.data.MemberCard;
import dev.penstock.job.ClientConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the members of a cluster by the files that they keep in its data directory. */
public final class Members {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);
    private static final long POLL_MILLIS = 20;

    private Members() {}

    /**
     * How to reach the cluster that has this data directory.
     *
     * @throws IllegalStateException if no member has it
     */
    public static ClientConfig clientConfig(Path dataDirectory) throws IOException {
        DataDirectory data = new DataDirectory(dataDirectory);
        List<MemberCard> cards = MemberCard.all(data);
        if (cards.isEmpty()) {
            throw new IllegalStateException("No member runs with the data directory " + data.path()
                    + ". Start the cluster, or check the directory.");
        }
        ClientConfig config =
                new ClientConfig().setClusterName(cards.get(0).clusterName()).setSecretFile(data.secret());
        cards.forEach(card -> config.addAddress(card.address()));
        return config;
    }

    /** The processes on this machine that are members with this data directory, by their addresses. */
    public static Map<String, ProcessHandle> onThisMachine(Path dataDirectory) throws IOException {
        Map<String, ProcessHandle> processes = new TreeMap<>();
        for (MemberCard card : MemberCard.all(new DataDirectory(dataDirectory))) {
            card.process().ifPresent(process -> processes.put(card.address(), process));
        }
        return processes;
    }

    /** Asks the members on this machine to end, and kills those that have not after 30 seconds. Returns how many there were. */
    public static int stopOnThisMachine(Path dataDirectory) throws IOException, InterruptedException {
        DataDirectory data = new DataDirectory(dataDirectory);
        List<MemberCard> cards = MemberCard.all(data).stream()
                .filter(card -> card.process().isPresent())
                .toList();
        cards.forEach(card -> card.process().ifPresent(ProcessHandle::destroy));
        long deadlineNanos = System.nanoTime() + STOP_LIMIT.toNanos();
        for (MemberCard card : cards) {
            while (card.process().isPresent()) {
                if (System.nanoTime() > deadlineNanos) {
                    card.process().ifPresent(ProcessHandle::destroyForcibly);
                }
                Thread.sleep(POLL_MILLIS);
            }
            card.remove(data);
        }
        return cards.size();
    }
}
