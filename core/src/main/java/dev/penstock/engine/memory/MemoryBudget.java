package dev.penstock.engine.memory;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The heap that all spilling operators of an engine share. While their sum is within the limit, any of them may grow.
 * Beyond it, those that hold at least half of an even share must spill, so that a latecomer is not left with crumbs.
 */
final class MemoryBudget {
    final long limitBytes;
    private final Set<Account> holders = new LinkedHashSet<>();
    private long usedBytes;

    private int operators;

    /** Lower than the limit from when the heap was found full until no operator is left. */
    private long allowedBytes;

    MemoryBudget(long limitBytes) {
        this.limitBytes = limitBytes;
        this.allowedBytes = limitBytes;
    }

    /** Whether enough is held for spilling it to relieve the heap. */
    synchronized boolean canShrink() {
        return usedBytes > Runtime.getRuntime().maxMemory() / 64;
    }

    /** Allows half of what is held: the sizes were underestimated, or something else has taken the heap. */
    synchronized void shrink() {
        allowedBytes = Math.min(usedBytes / 2, allowedBytes);
        askLargeHolders();
    }

    private long fairBytes() {
        return allowedBytes / (2L * Math.max(1, holders.size()));
    }

    private void askLargeHolders() {
        for (Account holder : holders) {
            if (holder.bytes >= fairBytes() && !holder.asked) {
                holder.asked = true;
                holder.wake.run();
            }
        }
    }

    /** Counts an operator in or out. */
    synchronized void addOperators(int count) {
        operators += count;
        allowedBytes = operators == 0 ? limitBytes : allowedBytes;
    }

    /** What one operator holds. */
    final class Account {
        private final Runnable wake;
        private long bytes;
        private volatile boolean asked;

        Account(Runnable wake) {
            this.wake = wake;
        }

        /** Records what the operator holds now, and says whether it may keep that. */
        boolean hold(long newBytes) {
            synchronized (MemoryBudget.this) {
                usedBytes += newBytes - bytes;
                bytes = newBytes;
                asked = false;
                if (newBytes == 0) {
                    holders.remove(this);
                    return true;
                }
                holders.add(this);
                if (usedBytes <= allowedBytes) {
                    return true;
                }
                if (newBytes >= fairBytes()) {
                    return false;
                }
                askLargeHolders();
                return true;
            }
        }

        /** Whether another operator has found the budget spent since this one last reported. */
        boolean isAsked() {
            return asked;
        }
    }
}
