package dev.penstock.benchmarks.workloads.chain;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;

final class ChainLoops {
    private ChainLoops() {}

    static void run(Trial trial) {
        Loops.onEachThread(thread -> {
            Checksum checksum = Checksum.open();
            for (long i = thread; i < trial.size(); i += Loops.THREADS) {
                Chain.Order order = Chain.price(Chain.event(i));
                if (Chain.isLarge(order)) {
                    checksum.add(Chain.fingerprint(Chain.addTax(order)));
                }
            }
        });
    }
}
