package dev.penstock.benchmarks.workloads.breadth;

import static dev.penstock.benchmarks.workloads.breadth.Input.fingerprint;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.workloads.breadth.Input.Item;
import dev.penstock.function.ConsumerFn;
import dev.penstock.function.ToLongFn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collector;

/** One thread's share of a plain job. Where there are keys, each thread makes all items and keeps those of its own keys. */
record BreadthLoops(Input input, long size, int thread, Checksum checksum) {
    static void run(Plain plain, Input input, Trial trial) {
        Loops.onEachThread(thread -> {
            try {
                new BreadthLoops(input, trial.size(), thread, Checksum.open()).run(plain);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private void run(Plain plain) throws Exception {
        if (plain instanceof Plain.PerItem job) {
            for (long i = thread; i < size; i += Loops.THREADS) {
                Item item = input.at(i);
                if (job != Plain.PerItem.FILTER || Plain.PerItem.keeps(item)) {
                    checksum.add(item.value());
                }
            }
        } else if (plain instanceof Plain.SelfJoin job) {
            selfJoin(job);
        } else if (plain instanceof Plain.Stateful<?> job) {
            stateful(job);
        } else if (plain instanceof Plain.Fold<?> job) {
            fold(job);
        } else if (plain instanceof Plain.Sliding job) {
            sliding(job);
        } else {
            sessions(((Plain.Sessions) plain).gapMillis());
        }
    }

    private void forOwnItems(ConsumerFn<Item> action) throws Exception {
        for (long i = 0; i < size; i++) {
            Item item = input.at(i);
            if (Loops.owns(thread, item.id())) {
                action.accept(item);
            }
        }
    }

    private <S> void stateful(Plain.Stateful<S> job) throws Exception {
        Map<Object, S> states = new HashMap<>();
        forOwnItems(item -> {
            Object key = input.key(item);
            S state = states.get(key);
            if (state == null) {
                state = job.create().get();
                states.put(key, state);
            }
            long result = job.update().apply(state, item);
            if (result != Plain.NONE) {
                checksum.add(fingerprint(key, result));
            }
        });
    }

    /** Keeps each key's items of the latest time, which are in order here. */
    private void selfJoin(Plain.SelfJoin job) throws Exception {
        Map<Object, List<Item>> latest = new HashMap<>();
        forOwnItems(item -> {
            List<Item> met = latest.computeIfAbsent(input.key(item), absent -> new ArrayList<>(1));
            if (job == Plain.SelfJoin.AS_OF || (!met.isEmpty() && met.get(0).timeMillis() < item.timeMillis())) {
                met.clear();
            }
            met.add(item);
            for (Item other : met) {
                Long result = job.result(item, other);
                if (result != null) {
                    checksum.add(result);
                }
            }
        });
    }

    private <R> void fold(Plain.Fold<R> job) throws Exception {
        fold(job.collector().get(), job.digest());
    }

    private <A, R> void fold(Collector<Item, A, R> collector, ToLongFn<R> digest) throws Exception {
        Map<Object, A> containers = new HashMap<>();
        Function<Object, A> create = key -> collector.supplier().get();
        BiConsumer<A, Item> add = collector.accumulator();
        forOwnItems(item -> add.accept(containers.computeIfAbsent(input.key(item), create), item));
        for (Map.Entry<Object, A> entry : containers.entrySet()) {
            checksum.add(fingerprint(
                    entry.getKey(), digest.applyAsLong(collector.finisher().apply(entry.getValue()))));
        }
    }

    private void sliding(Plain.Sliding job) throws Exception {
        TreeMap<Long, Map<Object, long[]>> byEnd = new TreeMap<>();
        forOwnItems(item -> {
            fire(byEnd, item.timeMillis());
            Object key = input.key(item);
            long lastEnd = item.timeMillis() / job.stepMillis() * job.stepMillis() + job.sizeMillis();
            for (long end = lastEnd; end > item.timeMillis(); end -= job.stepMillis()) {
                byEnd.computeIfAbsent(end, absent -> new HashMap<>()).computeIfAbsent(key, absent -> new long[1])[0]++;
            }
        });
        fire(byEnd, Long.MAX_VALUE);
    }

    private void fire(NavigableMap<Long, Map<Object, long[]>> byEnd, long timeMillis) {
        while (!byEnd.isEmpty() && byEnd.firstKey() <= timeMillis) {
            Map.Entry<Long, Map<Object, long[]>> window = byEnd.pollFirstEntry();
            window.getValue().forEach((key, count) -> checksum.add(fingerprint(key, window.getKey() + count[0])));
        }
    }

    private void sessions(long gapMillis) throws Exception {
        Map<Object, long[]> endsAndCounts = new HashMap<>();
        forOwnItems(item -> {
            Object key = input.key(item);
            long[] session = endsAndCounts.computeIfAbsent(key, absent -> new long[2]);
            if (session[1] > 0 && session[0] <= item.timeMillis()) {
                checksum.add(fingerprint(key, session[0] + session[1]));
                session[1] = 0;
            }
            session[0] = item.timeMillis() + gapMillis;
            session[1]++;
        });
        endsAndCounts.forEach((key, session) -> checksum.add(fingerprint(key, session[0] + session[1])));
    }
}
