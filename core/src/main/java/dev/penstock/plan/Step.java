package dev.penstock.plan;

import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Routing;
import dev.penstock.operator.Traits;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a node does: its user functions, what the planner must know to place it, and how to make its operator. */
public interface Step extends Serializable {
    /** The default name of the stage. For a stateful step it is part of the state's identity, and must not change. */
    String kind();

    /** Makes the operator of one task, on that task's thread. */
    Operator createOperator(OperatorContext context) throws Exception;

    /**
     * Makes the step's sending half, which runs in each upstream task and can do a part of the work before items change
     * tasks. Null has the items routed as they are.
     */
    default @Nullable Operator createSender(Routing routing, OperatorContext context) {
        return null;
    }

    /** Whether it emits only items that it got, unchanged and in step with event time, so that they stay partitioned. */
    default boolean keepsPartitioning(Traits input) {
        return false;
    }

    /** Whether the operator is a {@link Receiver}, which can be fused behind another, and not a {@link BatchReceiver}. */
    default boolean isChainable() {
        return false;
    }

    /** Describes what the step's state means, or is null if it has none. State restores only under the same description. */
    default @Nullable String stateSignature() {
        return null;
    }

    /** Whether early window results are dropped before they reach an input. */
    default boolean ignoresEarlyResults(int ordinal) {
        return stateSignature() != null;
    }

    /** Whether the operator may wait, so that its tasks need threads of their own. */
    default boolean mayBlock() {
        return false;
    }

    /** A step that belongs to the same stage and is fused right behind this one, if there is one. */
    default @Nullable Step followUp() {
        return null;
    }

    /** The step as one of the job's processes runs it. */
    default Step forMember(int member, int members) {
        return this;
    }

    /**
     * The step as it will run at the head of that many tasks.
     *
     * @throws IllegalArgumentException if it cannot; the message goes on from {@code Stage "x" }
     */
    default Step forTasks(int tasks) {
        return this;
    }

    /** Whether the timestamps and watermarks of an input mean anything to the step. */
    default boolean readsTime(int ordinal) {
        return true;
    }

    /** Whether it is known to have a TTL, which goes by event time if its input has timestamps, and otherwise by the wall clock. */
    default boolean hasTtl() {
        return false;
    }

    /** The most tasks that can share the work. */
    default int maxParallelism() {
        return Node.MAX_PARALLELISM;
    }

    /** Whether the step is there for its effects, so that nothing needs to read its output. */
    default boolean isTerminal() {
        return false;
    }

    /**
     * The traits of the step's output, given those of each input link.
     *
     * @throws IllegalArgumentException if the step cannot work on such input; the message goes on from {@code Stage "x" }
     */
    default Traits output(List<Traits> inputs) {
        return Traits.merge(inputs);
    }
}
