package dev.penstock.benchmarks.workloads.dedup;

import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * The cost of each {@link SetState} call on a set of ten million elements, against a set of a thousand. Both work on a
 * thousand elements, so that both stay in the cache; a third row ranges over the whole of the large set.
 */
public final class SetSize {
    private static final List<String> CALLS = List.of("contains", "isEmpty", "remove", "addIfAbsent", "read and add");
    private static final StateSpec<SetState<Long>> SET = StateSpecs.set("set");
    private static final int SMALL = 1000;
    private static final int LARGE = 10_000_000;
    private static final int CHUNK = 500;

    /** A prime, so that stepping by it visits every element before any comes again. */
    private static final long STRIDE = 6_180_331;

    private SetSize() {}

    /** There are enough calls for the large set to be compacted, so the figures include that. */
    public static Workload workload() {
        return new Workload(
                "set-size",
                10_000_000,
                CALLS.stream().map(call -> Metric.cost("ns, " + call, 0.5)).toList(),
                List.of(
                        contender(LARGE, SMALL).as("Ten million elements", Contender.Role.SUBJECT),
                        contender(SMALL, SMALL).as("A thousand elements", Contender.Role.RIVAL),
                        contender(LARGE, LARGE).as("Ten million, all in use", Contender.Role.REFERENCE)));
    }

    private static Contender contender(int size, int inUse) {
        Measurement measurement = trial -> {
            new Run(SMALL, SMALL).measure(trial.size() / 2);
            return new Run(size, inUse).measure(trial.size());
        };
        return Contender.of(Engine.PENSTOCK, measurement, Setting.PARALLEL_GC);
    }

    /** Each item stands for a chunk of elements: the first ones fill the set, and the rest time calls on it. */
    private static final class Run implements KeyedProcessor<Integer, Long, Object> {
        private final int size;
        private final int inUse;
        private final long[] nanos = new long[CALLS.size()];
        private final long[] chunk = new long[CHUNK];
        private long answers;

        Run(int size, int inUse) {
            this.size = size;
            this.inUse = inUse;
        }

        Sample measure(long calls) {
            Pipeline pipeline = Pipeline.create();
            pipeline.readFrom(Sources.generate((size + calls) / CHUNK, index -> index * CHUNK))
                    .setParallelism(1)
                    .groupingKey(first -> 0)
                    .process(this)
                    .writeTo(Sinks.noop());
            PenstockEngine.run(pipeline);
            return new Sample(
                    answers,
                    Arrays.stream(nanos)
                            .mapToObj(total -> (double) total / calls)
                            .toList());
        }

        @Override
        public void process(Long first, KeyedContext<Integer, Object> context) {
            SetState<Long> set = context.state(SET);
            if (first < size) {
                LongStream.range(first, first + CHUNK).forEach(set::add);
                return;
            }
            Arrays.setAll(chunk, i -> (first + i) * STRIDE % inUse * (size / inUse));
            time(0, element -> answers += set.contains(element).read() ? 1 : 0);
            time(1, element -> answers += set.isEmpty().read() ? 0 : 1);
            time(2, set::remove);
            time(3, element -> answers += set.addIfAbsent(element).read() ? 1 : 0);
            Arrays.stream(chunk).forEach(set::remove);
            time(4, element -> {
                answers += set.read().iterator().hasNext() ? 1 : 0;
                set.add(element);
            });
        }

        private void time(int call, LongConsumer action) {
            long startNanos = System.nanoTime();
            for (long element : chunk) {
                action.accept(element);
                VarHandle.acquireFence(); // Keeps the compiler from asking once for the whole loop.
            }
            nanos[call] += System.nanoTime() - startNanos;
        }
    }
}
