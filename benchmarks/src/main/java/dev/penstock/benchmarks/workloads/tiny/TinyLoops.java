package dev.penstock.benchmarks.workloads.tiny;

import dev.penstock.benchmarks.harness.Checksum;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

final class TinyLoops {
    private TinyLoops() {}

    public static void main(String[] args) throws IOException {
        Map<Integer, Long> counts = new HashMap<>();
        for (int number : TinyJob.numbers()) {
            if (TinyJob.isOdd(number)) {
                counts.merge(TinyJob.lastDigit(number), 1L, Long::sum);
            }
        }
        Checksum checksum = Checksum.open();
        counts.entrySet().forEach(count -> checksum.add(TinyJob.fingerprint(count)));
        TinyJob.report();
    }
}
