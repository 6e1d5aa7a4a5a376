package dev.penstock.engine.op.stateless;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.function.PredicateFn;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A step that handles each item by itself, and can be fused behind any other. */
public sealed interface StatelessStep extends Step
        permits StatelessStep.Pass,
                StatelessStep.DropEarly,
                StatelessStep.DropTime,
                StatelessStep.Mapper,
                StatelessStep.Filter,
                StatelessStep.FlatMap,
                StatelessStep.MapMulti,
                StatelessStep.MapUsingService,
                StatelessStep.MapAsync {
    @Override
    default boolean isChainable() {
        return true;
    }

    /** Whether several copies may run in place of one. Services and limits on calls are counted by the task. */
    default boolean canBeCopied() {
        return !(this instanceof MapUsingService || this instanceof MapAsync);
    }

    /** Passes items on: the node of a merge or a change of routing. */
    record Pass(String kind) implements StatelessStep {
        @Override
        public Operator createOperator(OperatorContext context) {
            return ClassCopies.instantiate(Operator.class, PassOperator.class, false, context.output(Link.MAIN));
        }
    }

    /** Drops early window results. The planner inserts it. */
    record DropEarly() implements StatelessStep {
        @Override
        public Operator createOperator(OperatorContext context) {
            return ClassCopies.instantiate(Operator.class, PassOperator.class, true, context.output(Link.MAIN));
        }

        @Override
        public String kind() {
            return "dropEarly";
        }
    }

    /** Passes items on as a stream without event time. */
    record DropTime() implements StatelessStep {
        @Override
        public Operator createOperator(OperatorContext context) {
            return ClassCopies.instantiate(Operator.class, PassOperator.class, false, context.output(Link.MAIN));
        }

        @Override
        public String kind() {
            return "withoutTimestamps";
        }

        @Override
        public Traits output(List<Traits> inputs) {
            return Traits.merge(inputs).withTime(false);
        }
    }

    /** Emits a function's result unless that is null. */
    record Mapper(String kind, Fn<Object, ?> function) implements StatelessStep {
        @Override
        public Operator createOperator(OperatorContext context) {
            return ClassCopies.instantiate(
                    Operator.class,
                    MapOperator.class,
                    ClassCopies.specialize(Object.class, function),
                    context.output(Link.MAIN),
                    context);
        }
    }

    /** Emits the items that pass a test. */
    record Filter(PredicateFn<Object> test) implements StatelessStep {
        @Override
        public Operator createOperator(OperatorContext context) {
            return ClassCopies.instantiate(
                    Operator.class, FilterOperator.class, test, context.output(Link.MAIN), context);
        }

        @Override
        public boolean keepsPartitioning(Traits input) {
            return true;
        }

        @Override
        public String kind() {
            return "filter";
        }
    }

    /** Emits the elements of a function's result, pausing between them. */
    record FlatMap(Fn<Object, ? extends Iterable<?>> function) implements StatelessStep {
        @Override
        public Operator createOperator(OperatorContext context) {
            return ClassCopies.instantiate(
                    Operator.class, FlatMapOperator.class, function, context.output(Link.MAIN), context);
        }

        @Override
        public String kind() {
            return "flatMap";
        }
    }

    /** Emits what a function gives to a consumer. */
    record MapMulti(BiConsumerFn<Object, Consumer<Object>> function) implements StatelessStep {
        @Override
        public Operator createOperator(OperatorContext context) {
            return ClassCopies.instantiate(
                    Operator.class, MapMultiOperator.class, function, context.output(Link.MAIN), context);
        }

        @Override
        public String kind() {
            return "mapMulti";
        }
    }

    /** Maps with the help of a service, on a thread that may block. */
    record MapUsingService(ServiceSpec service, BiFn<Object, Object, ?> function) implements StatelessStep {
        @Override
        public Operator createOperator(OperatorContext context) {
            return ClassCopies.instantiate(
                    Operator.class,
                    ServiceMapOperator.class,
                    function,
                    new ServiceLease(service, context),
                    context.output(Link.MAIN),
                    context);
        }

        @Override
        public String kind() {
            return "mapUsingService";
        }

        @Override
        public boolean mayBlock() {
            return true;
        }
    }

    /** Emits the results of asynchronous calls in the order of their items. The tasks divide {@code maxInFlight}. */
    record MapAsync(
            @Nullable ServiceSpec service,
            BiFn<Object, Object, ? extends CompletionStage<?>> function,
            int maxInFlight,
            long timeoutMillis)
            implements StatelessStep {
        @Override
        public Operator createOperator(OperatorContext context) {
            return new AsyncMapOperator(this, context.output(Link.MAIN), context);
        }

        @Override
        public String kind() {
            return "mapAsync";
        }

        @Override
        public boolean mayBlock() {
            return service != null;
        }

        @Override
        public int maxParallelism() {
            return Math.min(maxInFlight, Node.MAX_PARALLELISM);
        }
    }
}
