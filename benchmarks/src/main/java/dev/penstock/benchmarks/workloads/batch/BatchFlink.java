package dev.penstock.benchmarks.workloads.batch;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkEvents;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.operators.Order;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;

/** Batch mode hands an operator its keys one after another, so the join and the sum need neither state nor timers. */
final class BatchFlink {
    private static final TypeInformation<Tuple2<Long, Long>> PAIR = Types.TUPLE(Types.LONG, Types.LONG);

    private BatchFlink() {}

    static void sort(Trial trial) throws Exception {
        StreamExecutionEnvironment environment = FlinkCluster.batchEnvironment(trial);
        long[] position = {0};
        FlinkEvents.untimed(environment, trial.size(), Batch::unsorted)
                .fullWindowPartition()
                .sortPartition(Row::key, Order.ASCENDING)
                .setParallelism(1)
                .sinkTo(new FlinkChecksum<>(row -> Batch.fingerprint(position[0]++, row)))
                .setParallelism(1);
        FlinkCluster.run(environment);
    }

    static void join(Trial trial) throws Exception {
        StreamExecutionEnvironment environment = FlinkCluster.batchEnvironment(trial);
        long count = Batch.customers(trial.size());
        DataStream<Row> customers = FlinkEvents.untimed(environment, count, Batch::customer);
        FlinkEvents.untimed(environment, trial.size() - count, index -> Batch.order(index, count))
                .connect(customers)
                .keyBy(Row::key, Row::key, Types.LONG)
                .process(new Pairs())
                .sinkTo(new FlinkChecksum<>(Batch::fingerprint));
        FlinkCluster.run(environment);
    }

    static void groupBy(Trial trial) throws Exception {
        StreamExecutionEnvironment environment = FlinkCluster.batchEnvironment(trial);
        long events = trial.size();
        FlinkEvents.untimed(environment, events, index -> Batch.sale(index, events))
                .map(sale -> Tuple2.of(sale.key(), sale.value()), PAIR)
                .keyBy(sale -> sale.f0, Types.LONG)
                .transform("sum", PAIR, new Sum())
                .sinkTo(new FlinkChecksum<>(total -> Checksum.fingerprint(total.f0, total.f1)));
        FlinkCluster.run(environment);
    }

    private static final class Pairs extends KeyedCoProcessFunction<Long, Row, Row, Event> {
        private final List<Row> orders = new ArrayList<>();
        private final List<Row> customers = new ArrayList<>();
        private long key;

        @Override
        public void processElement1(Row order, Context context, Collector<Event> out) {
            keep(order, orders);
            for (Row customer : customers) {
                out.collect(Batch.bill(order, customer));
            }
        }

        @Override
        public void processElement2(Row customer, Context context, Collector<Event> out) {
            keep(customer, customers);
            for (Row order : orders) {
                out.collect(Batch.bill(order, customer));
            }
        }

        private void keep(Row row, List<Row> side) {
            if (row.key() != key) {
                key = row.key();
                orders.clear();
                customers.clear();
            }
            side.add(row);
        }
    }

    private static final class Sum extends AbstractStreamOperator<Tuple2<Long, Long>>
            implements OneInputStreamOperator<Tuple2<Long, Long>, Tuple2<Long, Long>>, BoundedOneInput {
        private boolean started;
        private long key;
        private long total;

        @Override
        public void processElement(StreamRecord<Tuple2<Long, Long>> sale) {
            if (sale.getValue().f0 != key) {
                endInput();
            }
            started = true;
            key = sale.getValue().f0;
            total += sale.getValue().f1;
        }

        @Override
        public void endInput() {
            if (started) {
                output.collect(new StreamRecord<>(Tuple2.of(key, total)));
            }
            total = 0;
        }
    }
}
