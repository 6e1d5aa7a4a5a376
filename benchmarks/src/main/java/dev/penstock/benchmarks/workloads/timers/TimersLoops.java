package dev.penstock.benchmarks.workloads.timers;

import static java.util.Objects.requireNonNull;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

final class TimersLoops {
    private record Timer(long dueMillis, Long order) {}

    private TimersLoops() {}

    /** Sees events in the order of time, so a plain queue keeps the timers sorted. */
    static void run(Trial trial) {
        Loops.onEachThread(thread -> {
            Checksum checksum = Checksum.open();
            Map<Long, long[]> totals = new HashMap<>();
            Deque<Timer> timers = new ArrayDeque<>();
            Consumer<Timer> fire = timer ->
                    checksum.add(Checksum.fingerprint(timer.order(), requireNonNull(totals.remove(timer.order()))[0]));
            for (long i = 0; i < trial.size(); i++) {
                Event item = Timers.item(i);
                if (!Loops.owns(thread, item.key())) {
                    continue;
                }
                while (!timers.isEmpty() && timers.getFirst().dueMillis() <= item.timeMillis()) {
                    fire.accept(timers.removeFirst());
                }
                Long order = item.key();
                long[] total = totals.get(order);
                if (total == null) {
                    total = new long[1];
                    totals.put(order, total);
                    timers.addLast(new Timer(item.timeMillis() + Timers.DELAY_MILLIS, order));
                }
                total[0] += item.value();
            }
            timers.forEach(fire);
        });
    }
}
