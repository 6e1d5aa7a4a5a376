package dev.penstock.formats.csv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects what the unambiguous cells of a file show, such as day-first in {@code 31/01/2026}. It reads the sample only
 * when asked, and then once for all columns.
 */
final class Poll<V> {
    private static final int ENOUGH_VOTES = 1000;

    private final Sample sample;
    private final Function<String, @Nullable V> vote;
    private final Map<Integer, Set<V>> votesByColumn = new HashMap<>();
    private final Set<V> allVotes = new HashSet<>();
    private int count;
    private boolean taken;

    Poll(Sample sample, Function<String, @Nullable V> vote) {
        this.sample = sample;
        this.vote = vote;
    }

    /** Adds a column. The result gives the readings that it shows or, if it shows none, those of the other columns. */
    Supplier<Set<V>> register(int column) {
        Set<V> own = votesByColumn.computeIfAbsent(column, unused -> new HashSet<>());
        return () -> {
            if (!taken) {
                take();
            }
            return own.isEmpty() ? allVotes : own;
        };
    }

    private void take() {
        taken = true;
        try {
            sample.visit(cells -> {
                votesByColumn.forEach((column, votes) -> {
                    V reading =
                            column < cells.size() ? vote.apply(cells.get(column).strip()) : null;
                    if (reading != null) {
                        votes.add(reading);
                        allVotes.add(reading);
                        count++;
                    }
                });
                return count < ENOUGH_VOTES;
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
