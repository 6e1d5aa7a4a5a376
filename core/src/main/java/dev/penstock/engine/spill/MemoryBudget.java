package dev.penstock.engine.spill;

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

    MemoryBudget(long limitBytes) {
        this.limitBytes = limitBytes;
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
                if (usedBytes <= limitBytes) {
                    return true;
                }
                long fairBytes = limitBytes / (2L * holders.size());
                if (newBytes >= fairBytes) {
                    return false;
                }
                for (Account holder : holders) {
                    if (holder.bytes >= fairBytes && !holder.asked) {
                        holder.asked = true;
                        holder.wake.run();
                    }
                }
                return true;
            }
        }

        /** Whether another operator has found the budget spent since this one last reported. */
        boolean isAsked() {
            return asked;
        }
    }
}
