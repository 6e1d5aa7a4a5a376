package dev.penstock.benchmarks.workloads.restore;

import dev.penstock.benchmarks.input.Event;
import dev.penstock.benchmarks.input.Seeded;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;

/**
 * A running balance for each account, over an endless stream. A saving process opens every account, waits for a
 * checkpoint and exits. A restoring one gets a few more deposits and prints the balances that they give.
 */
record RestoreJob(boolean restoring, Path directory, long accounts) {
    static final int NEW_EVENTS = 1000;
    static final int CHANGED_ONE_IN = 100;
    static final String RESULT = "Balance ";
    private static final LongAdder BALANCES_SEEN = new LongAdder();

    static RestoreJob parse(String[] args) {
        return new RestoreJob(Boolean.parseBoolean(args[0]), Path.of(args[1]), Long.parseLong(args[2]));
    }

    List<String> toArguments() {
        return List.of(String.valueOf(restoring), directory.toString(), String.valueOf(accounts));
    }

    /** The whole stream: a deposit for each account, then the new ones. The key is an account and the value an amount. */
    static Event deposit(long index, long accounts) {
        long account = index < accounts ? index : (index - accounts) * CHANGED_ONE_IN;
        return new Event(index / 1000, Seeded.mix(account), 1 + Seeded.low(Seeded.mix(index), 10_000));
    }

    /** What the job's sink does with each new balance. */
    static void report(boolean restoring, long account, long balance) {
        if (restoring) {
            System.out.println(line(account, balance));
        } else {
            BALANCES_SEEN.increment();
        }
    }

    /** Waits until a saving process has opened every account. */
    void awaitAllAccounts() throws InterruptedException {
        while (BALANCES_SEEN.sum() < accounts) {
            Thread.sleep(20);
        }
    }

    Set<String> expectedLines() {
        Set<String> lines = new HashSet<>();
        for (long i = 0; i < NEW_EVENTS; i++) {
            Event first = deposit(i * CHANGED_ONE_IN, accounts);
            lines.add(line(
                    first.key(), first.value() + deposit(accounts + i, accounts).value()));
        }
        return lines;
    }

    private static String line(long account, long balance) {
        return RESULT + account + " " + balance;
    }
}
