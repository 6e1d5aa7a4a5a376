package dev.penstock.benchmarks.workloads.servers;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.function.ConsumerFn;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** What the workloads against a server have in common. A bare client gets a thread and a connection for each core. */
public final class BareClient {
    private BareClient() {}

    public static List<Workload> workloads() {
        return List.of(KafkaRates.read(), KafkaRates.write(), JdbcRates.read(), JdbcRates.write());
    }

    /** The bare client runs second, and so meets the warmer server. */
    static Workload compare(String name, long size, Measurement penstock, Measurement bare) {
        return Workload.of(
                name,
                size,
                Metric.rate(0.8),
                Contender.of(Engine.PENSTOCK, penstock, Setting.PARALLEL_GC, Setting.CHECKPOINTS),
                Contender.of(Engine.PENSTOCK, bare, Setting.PARALLEL_GC).as("Bare client", Contender.Role.RIVAL));
    }

    /**
     * As {@link #compare}, after a sample of each that does not count. A server and a client library that both contenders share
     * take longer to be compiled than one warm-up lasts, and whoever ran first would pay for that.
     */
    static Workload compareRehearsed(String name, long size, Measurement penstock, Measurement bare) {
        Measurement rehearsed = trial -> {
            System.err.println(name + ": starting the server and rehearsing");
            penstock.take(trial);
            bare.take(trial);
            return penstock.take(trial);
        };
        return compare(name, size, rehearsed, bare);
    }

    /** Runs a task with each thread's index, and waits for all. */
    static void onEachThread(ConsumerFn<Integer> task) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(Loops.THREADS);
        try {
            List<Future<?>> runs = new ArrayList<>();
            for (int i = 0; i < Loops.THREADS; i++) {
                int index = i;
                runs.add(threads.submit(() -> {
                    task.accept(index);
                    return true;
                }));
            }
            for (Future<?> run : runs) {
                run.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
