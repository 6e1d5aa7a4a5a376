package dev.penstock.testkit;

import dev.penstock.dag.Processor;
import dev.penstock.dag.ProcessorSupplier;
import dev.penstock.function.SupplierFn;
import dev.penstock.job.JobConfig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Runs one processor on given input in all the ways that an engine might, with no engine: with several inbox sizes, with
 * an outbox that is full after every item, and replaced by a restored one after every item. It fails with an {@link
 * AssertionError} if the output differs between runs, or if the processor stalls or ignores a full outbox.
 *
 * <pre>{@code
 * List<Object> output = ProcessorHarness.of(Tokenize::new).input(List.of("a b", "c")).run();
 * }</pre>
 */
public final class ProcessorHarness {
    private static final int[] INBOX_SIZES = {1, 2, 7, 1024};

    private final ProcessorSupplier supplier;
    private final List<Trial.Input> inputs = new ArrayList<>();
    private JobConfig config = new JobConfig();
    private boolean ordered = true;
    private boolean restores = true;

    private ProcessorHarness(ProcessorSupplier supplier) {
        this.supplier = supplier;
    }

    /** Tests the processors that a function makes, such as a constructor. */
    public static ProcessorHarness of(SupplierFn<? extends Processor> processor) {
        return of(ProcessorSupplier.of(processor));
    }

    /** Tests the processors of a supplier. */
    public static ProcessorHarness of(ProcessorSupplier supplier) {
        return new ProcessorHarness(supplier);
    }

    /** Adds items for inbound ordinal 0. */
    public ProcessorHarness input(List<?> items) {
        return input(0, items);
    }

    /**
     * Adds items for an inbound ordinal, behind all that was added so far. A {@link Timestamped} stands for its item at
     * that time. An edge ends after its last items; without any edge the processor is a source.
     */
    public ProcessorHarness input(int ordinal, List<?> items) {
        inputs.add(new Trial.Items(ordinal, List.copyOf(items)));
        return this;
    }

    /** Adds a watermark behind all that was added so far. */
    public ProcessorHarness watermark(long watermarkMillis) {
        inputs.add(new Trial.Watermark(watermarkMillis));
        return this;
    }

    /** Sets where parameters and codecs come from. */
    public ProcessorHarness config(JobConfig config) {
        this.config = config;
        return this;
    }

    /** Lets the runs differ in the order of their output, as they may if the processor iterates over a hash table. */
    public ProcessorHarness inAnyOrder() {
        ordered = false;
        return this;
    }

    /** Leaves out the runs that restore, for a processor that is not meant for jobs with checkpoints. */
    public ProcessorHarness withoutRestores() {
        restores = false;
        return this;
    }

    /** Does all runs, and returns what went over outbound ordinal 0. */
    public List<Object> run() {
        return run(1).get(0);
    }

    /** Does all runs for a processor with that many outbound edges, and returns what went over each. */
    public List<List<Object>> run(int outboundEdges) {
        Trial plain =
                new Trial(supplier, config, new Trial.Conditions(1024, 1024, false), outboundEdges, Long.MAX_VALUE);
        List<List<Object>> expected = plain.run(inputs);
        long maxItems = 100 + 2L * expected.stream().mapToInt(List::size).sum();
        for (Trial.Conditions conditions : conditions()) {
            List<List<Object>> actual = new Trial(supplier, config, conditions, outboundEdges, maxItems).run(inputs);
            for (int ordinal = 0; ordinal < outboundEdges; ordinal++) {
                if (!same(expected.get(ordinal), actual.get(ordinal))) {
                    throw new AssertionError("With " + conditions + ", the output at ordinal " + ordinal + " is "
                            + actual.get(ordinal) + ", and otherwise " + expected.get(ordinal));
                }
            }
        }
        return expected;
    }

    private List<Trial.Conditions> conditions() {
        List<Trial.Conditions> all = new ArrayList<>();
        for (int inboxSize : INBOX_SIZES) {
            all.add(new Trial.Conditions(inboxSize, 1024, false));
            all.add(new Trial.Conditions(inboxSize, 1, false));
        }
        if (restores) {
            all.add(new Trial.Conditions(1, 1, true));
        }
        return all;
    }

    private boolean same(List<Object> expected, List<Object> actual) {
        if (ordered) {
            return Arrays.deepEquals(expected.toArray(), actual.toArray());
        }
        List<Object> unmatched = new ArrayList<>(actual);
        for (Object item : expected) {
            int index = 0;
            while (index < unmatched.size() && !Objects.deepEquals(item, unmatched.get(index))) {
                index++;
            }
            if (index == unmatched.size()) {
                return false;
            }
            unmatched.remove(index);
        }
        return unmatched.isEmpty();
    }
}
