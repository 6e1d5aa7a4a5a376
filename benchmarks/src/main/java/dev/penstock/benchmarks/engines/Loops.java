package dev.penstock.benchmarks.engines;

import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.benchmarks.input.Generator;
import dev.penstock.benchmarks.input.Seeded;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs plain loops on all cores. */
public final class Loops {
    public static final int THREADS = Runtime.getRuntime().availableProcessors();

    private Loops() {}

    /** Calls the body once for each thread number, in parallel. */
    public static void onEachThread(IntConsumer body) {
        IntStream.range(0, THREADS).parallel().forEach(body);
    }

    /** Makes events and does next to nothing with them. */
    public static void generate(long count, Generator<Event> generator) {
        onEachThread(thread -> {
            long sum = 0;
            for (long i = thread; i < count; i += THREADS) {
                Event event = generator.at(i);
                sum += event.timeMillis() + event.key() + event.value();
            }
            Checksum.open().add(sum);
        });
    }

    /** Whether this thread handles the key. Making every event on every thread is cheaper than exchanging them. */
    public static boolean owns(int thread, long key) {
        return Seeded.high(Seeded.mix(key), THREADS) == thread;
    }
}
