package dev.penstock.benchmarks.workloads.tset;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.io.Sources;
import dev.penstock.tset.BatchEnvironment;
import dev.penstock.tset.MapFunc;
import dev.penstock.tset.TSet;
import dev.penstock.tset.TSetContext;
import dev.penstock.tset.TSetEnvironment;
import dev.penstock.tset.Tuple;
import dev.penstock.tset.Worker;
import dev.penstock.tset.WorkerEnvironment;
import java.util.List;

/** {@link KMeans} on a cached set, with each round's centres as an input of the next. */
final class KMeansWorker implements Worker {
    @Override
    public void execute(WorkerEnvironment workers) {
        BatchEnvironment env = TSetEnvironment.initBatch(workers);
        TSet<double[]> points = env.readFrom(
                        Sources.generate(Submission.sizeIn(env.getConfig()), KMeans::point), Loops.THREADS)
                .cache();
        TSet<double[]> centres = env.readFrom(Sources.items(List.of(KMeans.firstCentres())), 1);
        for (int round = 0; round < KMeans.ROUNDS; round++) {
            centres = points.mapToTuple(new Nearest())
                    .addInput("centres", centres)
                    .keyedAggregate(
                            Aggregate.of(KMeans.Sum::new, KMeans.Sum::add, KMeans.Sum::addAll, KMeans.Sum::mean))
                    .map(Tuple::getValue);
        }
        centres.forEach(KMeans::report);
    }

    private static final class Nearest implements MapFunc<double[], Tuple<Integer, double[]>> {
        private double[][] centres = {};

        @Override
        public void prepare(TSetContext context) {
            centres = context.<double[]>getInput("centres").toArray(double[][]::new);
        }

        @Override
        public Tuple<Integer, double[]> apply(double[] point) {
            return new Tuple<>(KMeans.nearest(centres, point), point);
        }
    }
}
