package dev.penstock.benchmarks.workloads.tiny;

import dev.penstock.benchmarks.harness.Checksum;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Counts the odd numbers below 1,000 by their last digit. */
final class TinyJob {
    static final int NUMBERS = 1000;
    static final String CHECKSUM = "Checksum:";

    private TinyJob() {}

    static List<Integer> numbers() {
        List<Integer> numbers = new ArrayList<>();
        for (int number = 0; number < NUMBERS; number++) {
            numbers.add(number);
        }
        return numbers;
    }

    static boolean isOdd(int number) {
        return number % 2 == 1;
    }

    static int lastDigit(int number) {
        return number % 10;
    }

    static long fingerprint(Map.Entry<Integer, Long> count) {
        return Checksum.fingerprint(count.getKey(), count.getValue());
    }

    /** Prints the checksum, and Linux's account of this process, which has its peak resident memory. */
    static void report() throws IOException {
        System.out.println(CHECKSUM + Checksum.takeTotal());
        try (InputStream status = new FileInputStream("/proc/self/status")) {
            status.transferTo(System.out);
        }
    }
}
