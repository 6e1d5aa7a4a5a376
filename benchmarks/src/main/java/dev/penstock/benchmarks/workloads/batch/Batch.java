package dev.penstock.benchmarks.workloads.batch;

import static dev.penstock.benchmarks.harness.Contender.timed;
import static dev.penstock.benchmarks.harness.Engine.FLINK;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;
import static dev.penstock.benchmarks.harness.Setting.PIPELINED_SHUFFLE;
import static dev.penstock.benchmarks.harness.Setting.SMALL_MEMORY;

import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.benchmarks.input.Seeded;
import java.util.stream.Stream;

/** The input and the user functions of the three jobs. */
public final class Batch {
    /** One of this many rows of a join's input is a customer, and the others are orders. */
    static final int ROWS_PER_CUSTOMER = 4;

    private Batch() {}

    public static Workload sort() {
        return workload("sort", 3_000_000, BatchPenstock::sort, BatchFlink::sort);
    }

    public static Workload sortSpilling() {
        return workload("sort-spill", 4_000_000, BatchPenstock::sort, BatchFlink::sort, SMALL_MEMORY);
    }

    public static Workload join() {
        return workload("join", 4_000_000, BatchPenstock::join, BatchFlink::join);
    }

    public static Workload joinSpilling() {
        return workload("join-spill", 6_000_000, BatchPenstock::join, BatchFlink::join, SMALL_MEMORY);
    }

    public static Workload groupBy() {
        return workload("groupby", 8_000_000, BatchPenstock::groupBy, BatchFlink::groupBy);
    }

    public static Workload groupBySpilling() {
        return workload("groupby-spill", 10_000_000, BatchPenstock::groupBy, BatchFlink::groupBy, SMALL_MEMORY);
    }

    private static Workload workload(
            String name, long size, Throughput.Job penstock, Throughput.Job flink, Setting... memory) {
        return Workload.of(
                name,
                size,
                Metric.rate(2),
                timed(PENSTOCK, penstock, with(memory, PARALLEL_GC)),
                timed(FLINK, flink, with(memory, PARALLEL_GC, PIPELINED_SHUFFLE)));
    }

    private static Setting[] with(Setting[] memory, Setting... others) {
        return Stream.concat(Stream.of(memory), Stream.of(others)).toArray(Setting[]::new);
    }

    /** Every key is different, so there is one right order. */
    static Row unsorted(long index) {
        return Row.of(index, Seeded.mix(index));
    }

    static long customers(long rows) {
        return rows / ROWS_PER_CUSTOMER;
    }

    /** The keys are scattered, as identifiers from another system would be. */
    static Row customer(long index) {
        return Row.of(index, Seeded.mix(index));
    }

    /** One order in eleven has no customer. */
    static Row order(long index, long customers) {
        return Row.of(index, Seeded.mix(Seeded.high(Seeded.mix(index), (int) (customers + customers / 10))));
    }

    static Event bill(Row order, Row customer) {
        return new Event(
                order.timeMillis(),
                order.key(),
                order.value() * customer.value() + customer.note().length());
    }

    /** There are as many possible keys as events, so about 63% of the events bring a new one. */
    static Event sale(long index, long events) {
        long bits = Seeded.mix(index);
        return new Event(index, Seeded.high(bits, (int) events), Seeded.low(bits, 10_000));
    }

    /** Depends on where the row stands in the output. */
    static long fingerprint(long position, Row row) {
        return Checksum.fingerprint(position, row.key(), row.note().length());
    }

    static long fingerprint(Event event) {
        return Checksum.fingerprint(event.timeMillis(), event.key(), event.value());
    }
}
