package dev.penstock.benchmarks.workloads.tset;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.Seeded;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Makes points in 8 dimensions, and moves 16 centres among them for 20 rounds. The rate is in points. Coordinates are
 * whole numbers, so that sums are exact in any order.
 */
public final class KMeans {
    static final int DIMENSIONS = 8;
    static final int CENTRES = 16;
    static final int ROUNDS = 20;

    private KMeans() {}

    public static Workload workload() {
        return Workload.of(
                "tset-kmeans",
                500_000,
                Metric.rate(1 / 1.5),
                Contender.timed(
                        Engine.PENSTOCK,
                        trial -> Submission.run(KMeansWorker.class, trial.size()),
                        Setting.PARALLEL_GC),
                Contender.timed(Engine.LOOPS, KMeans::runOnThreads, Setting.PARALLEL_GC)
                        .as("Plain threads", Contender.Role.RIVAL));
    }

    static double[] point(long index) {
        double[] point = new double[DIMENSIONS];
        Arrays.setAll(point, axis -> (double) Seeded.high(Seeded.mix(index * DIMENSIONS + axis), 1000));
        return point;
    }

    static double[][] firstCentres() {
        return IntStream.range(0, CENTRES).mapToObj(KMeans::point).toArray(double[][]::new);
    }

    static int nearest(double[][] centres, double[] point) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int centre = 0; centre < centres.length; centre++) {
            double distance = 0;
            for (int axis = 0; axis < DIMENSIONS; axis++) {
                double difference = point[axis] - centres[centre][axis];
                distance += difference * difference;
            }
            if (distance < least) {
                least = distance;
                nearest = centre;
            }
        }
        return nearest;
    }

    /** The sum of some points. */
    static final class Sum {
        private final double[] totals = new double[DIMENSIONS];
        private long points;

        void add(double[] point) {
            for (int axis = 0; axis < DIMENSIONS; axis++) {
                totals[axis] += point[axis];
            }
            points++;
        }

        void addAll(Sum other) {
            add(other.totals);
            points += other.points - 1;
        }

        double[] mean() {
            return Arrays.stream(totals).map(total -> total / points).toArray();
        }
    }

    static void report(double[] centre) {
        Checksum.open().add(Arrays.hashCode(centre));
    }

    private static void runOnThreads(Trial trial) {
        double[][][] points = new double[Loops.THREADS][][];
        Loops.onEachThread(thread ->
                points[thread] = LongStream.iterate(thread, i -> i < trial.size(), i -> i + Loops.THREADS)
                        .mapToObj(KMeans::point)
                        .toArray(double[][]::new));
        double[][] centres = firstCentres();
        for (int round = 0; round < ROUNDS; round++) {
            Sum[][] sums = new Sum[Loops.THREADS][];
            Loops.onEachThread(thread -> sums[thread] = sumByNearest(centres, points[thread]));
            for (int centre = 0; centre < CENTRES; centre++) {
                Sum total = new Sum();
                for (Sum[] ofThread : sums) {
                    total.addAll(ofThread[centre]);
                }
                centres[centre] = total.mean();
            }
        }
        Arrays.stream(centres).forEach(KMeans::report);
    }

    private static Sum[] sumByNearest(double[][] centres, double[][] points) {
        Sum[] sums = Stream.generate(Sum::new).limit(CENTRES).toArray(Sum[]::new);
        for (double[] point : points) {
            sums[nearest(centres, point)].add(point);
        }
        return sums;
    }
}
