package dev.penstock.engine.op.source;

import dev.penstock.io.PartedSource;
import dev.penstock.operator.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rounds in which the tasks of a stage read a {@link PartedSource}, and the one event time that they all pass on. That
 * time covers the items which no task has read yet; those on their way are covered by the watermark of the task that sent
 * them. Times are arrays with an element for each of a task's clocks. Any of the tasks may call it.
 */
final class PartRounds {
    private final PartedSource.Parts<?> parts;
    private final List<Share> shares = new ArrayList<>();
    private final long[] timeMillis;
    private final long[] fastestMillis;
    private long busyRounds;
    private int partsInRound;
    private int sharesLeft;
    private boolean looking;
    private boolean complete;

    /** One split's part in the round. */
    private static final class Share {
        List<?> untaken = List.of();
        Runnable wake = () -> {};

        /** Of its slowest part that has items left. */
        final long[] slowestMillis;

        Share(int clocks) {
            slowestMillis = new long[clocks];
        }
    }

    PartRounds(PartedSource.Parts<?> parts, int splits, int clocks, long restoredMillis) {
        this.parts = parts;
        this.timeMillis = new long[clocks];
        Arrays.fill(timeMillis, restoredMillis);
        this.fastestMillis = timeMillis.clone();
        while (shares.size() < splits) {
            shares.add(new Share(clocks));
        }
    }

    synchronized PartedSource.Reader<?> open(int split, Runnable wake) {
        shares.get(split).wake = wake;
        return parts.open(split);
    }

    /** Returns the split's parts, once in each round. It begins a round if the last is over. */
    List<?> take(int split) throws Exception {
        if (mayLook()) {
            begin(parts.nextRound()); // Outside the lock, since it may take long.
        }
        synchronized (this) {
            List<?> taken = shares.get(split).untaken;
            shares.get(split).untaken = List.of();
            return taken;
        }
    }

    private synchronized boolean mayLook() {
        boolean may = sharesLeft == 0 && !looking;
        looking |= may;
        return may;
    }

    private synchronized void begin(PartedSource.@Nullable Round round) {
        looking = false;
        if (round == null) {
            return;
        }
        complete = round.complete();
        partsInRound = 0;
        for (int i = 0; i < shares.size(); i++) {
            Share share = shares.get(i);
            share.untaken = round.partsBySplit().get(i);
            Arrays.fill(share.slowestMillis, share.untaken.isEmpty() ? Long.MAX_VALUE : Operator.NO_TIME);
            sharesLeft += share.untaken.isEmpty() ? 0 : 1;
            partsInRound += share.untaken.size();
        }
        advance();
        if (partsInRound > 0) {
            busyRounds++;
            wakeAll();
        }
    }

    /** Hears how far a part has come, and how far the slowest that its split has left. */
    synchronized void report(int split, long[] partMillis, long[] slowestMillis) {
        System.arraycopy(slowestMillis, 0, shares.get(split).slowestMillis, 0, slowestMillis.length);
        Arrays.setAll(fastestMillis, clock -> Math.max(fastestMillis[clock], partMillis[clock]));
        advance();
    }

    /** Hears that a split has read its parts. */
    synchronized void finish() {
        if (--sharesLeft == 0) {
            wakeAll();
        }
    }

    /** Stops time for the rest of the round. */
    synchronized void cutShort() {
        complete = false;
    }

    private void advance() {
        for (int clock = 0; complete && clock < timeMillis.length; clock++) {
            timeMillis[clock] = Math.max(timeMillis[clock], Math.min(fastestMillis[clock], slowestMillis(clock)));
        }
    }

    private void wakeAll() {
        shares.forEach(share -> share.wake.run());
    }

    synchronized long slowestMillis(int clock) {
        long millis = Long.MAX_VALUE;
        for (Share share : shares) {
            millis = Math.min(millis, share.slowestMillis[clock]);
        }
        return millis;
    }

    synchronized void moveToNow(long[] latestMillis) {
        Arrays.setAll(latestMillis, clock -> Math.max(latestMillis[clock], timeMillis[clock]));
    }

    /** Whether one part is all that the source has to read. */
    synchronized boolean hasOnePart() {
        return complete && partsInRound == 1 && shares.size() == 1;
    }

    /** How many rounds have had parts; -1 while there may be something to read. */
    synchronized long roundsBeforeQuiet() {
        return sharesLeft == 0 && complete ? busyRounds : -1;
    }
}
