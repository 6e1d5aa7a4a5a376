package dev.penstock.benchmarks.workloads.hashjoin;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

final class HashJoinLoops {
    private HashJoinLoops() {}

    static void run(Trial trial) {
        Map<Long, Event> products = LongStream.range(0, HashJoin.PRODUCTS)
                .mapToObj(HashJoin::product)
                .collect(Collectors.toMap(Event::key, product -> product));
        Loops.onEachThread(thread -> {
            Checksum checksum = Checksum.open();
            for (long i = thread; i < trial.size(); i += Loops.THREADS) {
                Event sale = HashJoin.sale(i);
                Event product = products.get(sale.key());
                if (product != null) {
                    checksum.add(HashJoin.fingerprint(HashJoin.price(sale, product)));
                }
            }
        });
    }
}
