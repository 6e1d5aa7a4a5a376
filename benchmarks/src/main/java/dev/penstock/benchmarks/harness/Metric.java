package dev.penstock.benchmarks.harness;

/**
 * A quantity that a workload measures.
 *
 * @param target how many times better than its best rival the subject should do
 */
public record Metric(String unit, boolean higherIsBetter, double target) {
    /** The metric of {@link Throughput}. */
    public static Metric rate(double target) {
        return new Metric("million/s", true, target);
    }

    /** A quantity of which less is better. */
    public static Metric cost(String unit, double target) {
        return new Metric(unit, false, target);
    }

    /** Turns a value into one of which twice as much is twice as good. */
    public double merit(double value) {
        return higherIsBetter ? value : 1 / value;
    }
}
