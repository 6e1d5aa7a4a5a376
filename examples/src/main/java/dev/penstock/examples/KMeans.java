package dev.penstock.examples;

import dev.penstock.io.Sources;
import dev.penstock.tset.BatchEnvironment;
import dev.penstock.tset.MapFunc;
import dev.penstock.tset.SourceFunc;
import dev.penstock.tset.Submitter;
import dev.penstock.tset.TSet;
import dev.penstock.tset.TSetContext;
import dev.penstock.tset.TSetEnvironment;
import dev.penstock.tset.Tuple;
import dev.penstock.tset.Worker;
import dev.penstock.tset.WorkerEnvironment;
import dev.penstock.tset.WorkerJob;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Finds the three places that random points lie around. The points are made once, and stay with their workers. */
public final class KMeans implements Worker {
    private static final List<Point> PLACES = List.of(new Point(0, 0), new Point(10, 0), new Point(5, 8));
    private static final List<Point> FIRST_GUESS = List.of(new Point(3, 2), new Point(4, 2), new Point(4, 3));
    private static final int ROUNDS = 10;

    record Point(double x, double y) {
        double squaredDistanceTo(Point other) {
            return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y);
        }
    }

    record Sum(double x, double y, long points) {
        Sum plus(Sum other) {
            return new Sum(x + other.x, y + other.y, points + other.points);
        }

        Point mean() {
            return new Point(x / points, y / points);
        }
    }

    public static void main(String[] args) {
        WorkerJob.Builder job = WorkerJob.newBuilder().setJobName("kmeans").setWorkerClass(KMeans.class);
        if (args.length > 0) {
            job.addComputeResource(1, 512, Integer.parseInt(args[0]));
        }
        Submitter.submitJob(job.build());
    }

    @Override
    public void execute(WorkerEnvironment workers) {
        BatchEnvironment env = TSetEnvironment.initBatch(workers);
        TSet<Point> points = env.createSource(new Scatter(), 4).cache();
        TSet<Point> centres = env.readFrom(Sources.items(FIRST_GUESS), 1);
        for (int round = 0; round < ROUNDS; round++) {
            centres = points.mapToTuple(new Nearest())
                    .addInput("centres", centres)
                    .keyedReduce(Sum::plus)
                    .map(cluster -> cluster.getValue().mean());
        }
        centres.getData().stream()
                .sorted(Comparator.comparingDouble(Point::x))
                .forEach(centre -> System.out.printf(Locale.ROOT, "%.2f %.2f%n", centre.x, centre.y));
    }

    private static final class Scatter implements SourceFunc<Point> {
        private final Random random = new Random();
        private int left = 250_000;

        @Override
        public void prepare(TSetContext context) {
            random.setSeed(context.getIndex());
        }

        @Override
        public boolean hasNext() {
            return left > 0;
        }

        @Override
        public Point next() {
            Point place = PLACES.get(left-- % PLACES.size());
            return new Point(place.x + random.nextGaussian(), place.y + random.nextGaussian());
        }
    }

    /** Keys each point by the index of the nearest centre. */
    private static final class Nearest implements MapFunc<Point, Tuple<Integer, Sum>> {
        private List<Point> centres = List.of();

        @Override
        public void prepare(TSetContext context) {
            centres = context.getInput("centres");
        }

        @Override
        public Tuple<Integer, Sum> apply(Point point) {
            int nearest = 0;
            for (int i = 1; i < centres.size(); i++) {
                if (point.squaredDistanceTo(centres.get(i)) < point.squaredDistanceTo(centres.get(nearest))) {
                    nearest = i;
                }
            }
            return new Tuple<>(nearest, new Sum(point.x, point.y, 1));
        }
    }
}
