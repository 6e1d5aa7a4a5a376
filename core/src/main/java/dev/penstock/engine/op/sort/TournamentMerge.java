package dev.penstock.engine.op.sort;

import dev.penstock.function.Ranked;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import dev.penstock.operator.Receiver;
import org.jspecify.annotations.Nullable;

/** Template: merges with a tree of losers, which costs one comparison for each level. */
final class TournamentMerge implements Merge {
    private final Ranked<Object> order;
    private final Receiver next;
    private final Flow flow;
    private final SortedRun[] runs;
    private final OrderCheck check;

    /** The next item of each run; null if it has ended. */
    private final @Nullable Object[] heads;

    private final long[] ranks;

    /** Node n has the children 2n and 2n + 1, run r is leaf {@code runs.length + r}, and node 0 holds the winner. */
    private final int[] losers;

    private long itemsLeft;

    TournamentMerge(Ranked<Object> order, Receiver next, Flow flow, SortedRun[] runs, long limit) {
        this.order = order;
        this.next = next;
        this.flow = flow;
        this.runs = runs;
        this.check = new OrderCheck(order);
        this.heads = new Object[runs.length];
        this.ranks = new long[runs.length];
        this.losers = new int[runs.length];
        this.itemsLeft = limit;
        for (int run = 0; run < runs.length; run++) {
            advance(run);
        }
        losers[0] = play(1);
    }

    private void advance(int run) {
        Object head = runs[run].next();
        heads[run] = head;
        try {
            ranks[run] = head == null ? Long.MAX_VALUE : order.rank(head);
        } catch (Exception e) {
            throw OrderCheck.failure(e);
        }
    }

    private int play(int node) {
        if (node >= runs.length) {
            return node - runs.length;
        }
        int left = play(2 * node);
        int right = play(2 * node + 1);
        boolean leftWins = beats(left, right);
        losers[node] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    private boolean beats(int run, int rival) {
        return ranks[run] != ranks[rival] ? ranks[run] < ranks[rival] : breaksTie(run, rival);
    }

    private boolean breaksTie(int run, int rival) {
        Object head = heads[run];
        Object rivalHead = heads[rival];
        if (head == null || rivalHead == null) {
            return rivalHead == null;
        }
        int sign;
        try {
            sign = order.compareOrThrow(head, rivalHead);
        } catch (Exception e) {
            throw OrderCheck.failure(e);
        }
        return sign < 0 || (sign == 0 && run < rival);
    }

    @Override
    public boolean drain() {
        while (true) {
            int winner = losers[0];
            Object item = heads[winner];
            if (item == null || itemsLeft == 0) {
                return true;
            }
            if (!flow.take()) {
                return false;
            }
            itemsLeft--;
            advance(winner);
            for (int node = (runs.length + winner) >> 1; node > 0; node >>= 1) {
                int rival = losers[node];
                // Without a branch, since the outcome is a coin toss.
                int swap = beats(winner, rival) ? 0 : winner ^ rival;
                losers[node] = rival ^ swap;
                winner ^= swap;
            }
            losers[0] = winner;
            check.next(item);
            next.item(item, Operator.NO_TIME);
        }
    }
}
