package dev.penstock.benchmarks.workloads.breadth;

import static dev.penstock.benchmarks.workloads.breadth.Input.fingerprint;

import com.hazelcast.jet.Traversers;
import com.hazelcast.jet.aggregate.AggregateOperation;
import com.hazelcast.jet.aggregate.AggregateOperation1;
import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.pipeline.BatchStage;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.ServiceFactories;
import com.hazelcast.jet.pipeline.WindowDefinition;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetEvents;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.workloads.breadth.Input.Item;
import java.util.concurrent.CompletableFuture;

@SuppressWarnings("NullAway") // Jet's functions return null to emit nothing.
final class BreadthJet {
    private static final int ASYNC_CALLS = 1024;

    private BreadthJet() {}

    static void run(Plain plain, Input input, Trial trial) {
        Pipeline pipeline = Pipeline.create();
        if (plain instanceof Plain.PerItem job) {
            values(JetEvents.untimed(pipeline, trial.size(), input), job)
                    .writeTo(JetChecksum.<Long>sink(result -> result));
        } else if (plain instanceof Plain.Stateful<?> job) {
            stateful(JetEvents.untimed(pipeline, trial.size(), input), input, job);
        } else if (plain instanceof Plain.Fold<?> job) {
            JetEvents.untimed(pipeline, trial.size(), input)
                    .groupingKey(input::key)
                    .aggregate(operation(new Folding(job)))
                    .writeTo(JetChecksum.sink(result -> fingerprint(result.getKey(), result.getValue())));
        } else {
            JetEvents.timed(pipeline, trial.size(), input)
                    .groupingKey(input::key)
                    .window(
                            plain instanceof Plain.Sliding job
                                    ? WindowDefinition.sliding(job.sizeMillis(), job.stepMillis())
                                    : WindowDefinition.session(((Plain.Sessions) plain).gapMillis()))
                    .aggregate(AggregateOperations.counting())
                    .writeTo(JetChecksum.sink(count -> fingerprint(count.key(), count.end() + count.result())));
        }
        JetMember.run(pipeline, trial);
    }

    private static BatchStage<Long> values(BatchStage<Item> items, Plain.PerItem job) {
        return switch (job) {
            case MAP -> items.map(Item::value);
            case FILTER -> items.filter(Plain.PerItem::keeps).map(Item::value);
            case FLAT_MAP -> items.flatMap(item -> Traversers.singleton(item.value()));
            case MERGE ->
                items.filter(Plain.PerItem::isLeft)
                        .merge(items.filter(item -> !Plain.PerItem.isLeft(item)))
                        .map(Item::value);
            case REBALANCE -> items.rebalance().map(Item::value);
            case PARTITION -> items.rebalance(Item::id).map(Item::value);
            case ASYNC ->
                items.mapUsingServiceAsync(
                        ServiceFactories.sharedService(context -> ""),
                        ASYNC_CALLS,
                        true,
                        (service, item) -> CompletableFuture.completedFuture(item.value()));
        };
    }

    private static <S> void stateful(BatchStage<Item> items, Input input, Plain.Stateful<S> job) {
        items.groupingKey(input::key)
                .<S, Long>mapStateful(() -> job.create().get(), (state, key, item) -> {
                    long result = job.update().apply(state, item);
                    return result == Plain.NONE ? null : fingerprint(key, result);
                })
                .writeTo(JetChecksum.<Long>sink(result -> result));
    }

    private static AggregateOperation1<Item, Object, Long> operation(Folding folding) {
        return AggregateOperation.withCreate(folding::create)
                .<Item>andAccumulate(folding::add)
                .andCombine(folding::combine)
                .andExportFinish(folding::digest);
    }
}
