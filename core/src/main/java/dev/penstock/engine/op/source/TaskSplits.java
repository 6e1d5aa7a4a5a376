package dev.penstock.engine.op.source;

import dev.penstock.io.Split;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The splits of one source task, shared by its source operator and by the timestamp operators fused behind that. */
public final class TaskSplits {
    /** Splits that are not yet open, and hold time back. */
    final ArrayDeque<OpenSplit> waiting = new ArrayDeque<>();

    /** Bounded splits that are closed until time comes to them, earliest first. */
    final TreeSet<OpenSplit> parked =
            new TreeSet<>(Comparator.comparingLong(OpenSplit::timeMillis).thenComparing(entry -> entry.split.id()));

    final List<OpenSplit> open = new ArrayList<>();
    final List<EventClock> clocks = new ArrayList<>();
    final List<Split> all;
    final List<Split> assigned;
    final boolean isOnlySplit;
    final Downstream chain;
    private final int index;
    private final int tasks;

    /** The ids of all the source's splits that this task has heard of. */
    private final Set<String> known = new HashSet<>();

    /** The split whose items are in the chain. */
    @Nullable
    OpenSplit current;

    /** How far the wall clock has moved event time on since all splits fell idle. */
    long advanceMillis;

    /** What a source needs of the chain that it feeds. */
    public interface Downstream {
        /** Whether items that were read have yet to reach a timestamp operator. */
        boolean isBehindClocks();

        /** Sends the current watermarks down the chain now, ahead of the item in hand. */
        void publishWatermarks();
    }

    /** Deals task {@code index} of {@code tasks} its share of a source's splits. */
    public TaskSplits(List<Split> all, int index, int tasks, Downstream chain) {
        this.all = all;
        this.assigned = new ArrayList<>();
        for (int i = index; i < all.size(); i += tasks) {
            assigned.add(all.get(i));
        }
        this.isOnlySplit = all.size() == 1;
        this.chain = chain;
        this.index = index;
        this.tasks = tasks;
        for (Split split : all) {
            known.add(split.id());
        }
    }

    /** Takes up a discovered split if it is new and falls to this task. All tasks decide alike, without conferring. */
    boolean adopt(Split split) {
        boolean adopted = known.add(split.id()) && Math.floorMod(split.id().hashCode(), tasks) == index;
        if (adopted) {
            waiting.add(new OpenSplit(split, clocks.size()));
        }
        return adopted;
    }

    int knownCount() {
        return known.size();
    }

    /** Where the item that was read last came from, if its reader knows. */
    public @Nullable String location() {
        return current == null || current.reader == null ? null : current.reader.location();
    }

    void enter(OpenSplit split) {
        current = split;
        for (EventClock clock : clocks) {
            clock.enter(split);
        }
    }

    boolean areAllIdle() {
        for (OpenSplit split : open) {
            if (!split.idle) {
                return false;
            }
        }
        return !open.isEmpty();
    }
}
