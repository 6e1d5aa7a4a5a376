package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Routing;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Internal: the step that runs users' processors. */
public final class ProcessorStep implements Step {
    final boolean isSource;

    /** The number of outbound edges. */
    final int outputs;

    private final boolean isEndless;
    private final ProcessorMetaSupplier supplier;
    private final @Nullable Step followUp;
    private final int member;
    private final int members;
    private boolean mayBlock;

    /** The processors that were made to plan the job, until its first execution takes them. */
    private transient @Nullable List<Processor> planned;

    /** The step of a vertex. */
    ProcessorStep(Vertex vertex, boolean isSource, int outputs) {
        this(vertex.supplier, isSource, vertex.isEndless, outputs, null, 0, 1);
    }

    /** A step with input and one output. */
    ProcessorStep(ProcessorSupplier supplier, @Nullable Step followUp) {
        this(ProcessorMetaSupplier.of(supplier), /* isSource= */ false, /* isEndless= */ false, 1, followUp, 0, 1);
    }

    private ProcessorStep(
            ProcessorMetaSupplier supplier,
            boolean isSource,
            boolean isEndless,
            int outputs,
            @Nullable Step followUp,
            int member,
            int members) {
        this.isSource = isSource;
        this.isEndless = isEndless;
        this.supplier = supplier;
        this.outputs = outputs;
        this.followUp = followUp;
        this.member = member;
        this.members = members;
    }

    /** The step of a pipeline's stage. */
    public static Step of(ProcessorSupplier supplier) {
        return supplier instanceof BuiltIn builtIn ? builtIn.toStep(false) : new ProcessorStep(supplier, null);
    }

    @Override
    public ProcessorStep forMember(int member, int members) {
        return new ProcessorStep(supplier, isSource, isEndless, outputs, followUp, member, members);
    }

    /** Only the processors themselves know whether they block, so they are made now. */
    @Override
    public Step forTasks(int tasks) {
        ProcessorStep sized = forMember(member, members);
        try {
            ProcessorSupplier source = localSupplier();
            int count = Routing.tasksOnMember(member, members, tasks);
            List<Processor> processors = count == 0 ? List.of() : make(source, count);
            sized.mayBlock = !source.isCooperative() || !processors.stream().allMatch(Processor::isCooperative);
            sized.planned = processors;
        } catch (Exception e) {
            throw new IllegalArgumentException("cannot get its processors: " + e, e);
        }
        return sized;
    }

    /** The processors of this member for one execution. */
    synchronized List<Processor> processors(int count) throws Exception {
        List<Processor> unused = planned;
        planned = null;
        return unused != null ? unused : make(localSupplier(), count);
    }

    private ProcessorSupplier localSupplier() throws Exception {
        return requireNonNull(supplier.get(member, members), "The meta-supplier returned null");
    }

    private static List<Processor> make(ProcessorSupplier supplier, int count) throws Exception {
        List<Processor> processors = new ArrayList<>(requireNonNull(supplier.get(count), "The supplier returned null"));
        if (processors.size() != count) {
            throw new IllegalStateException(
                    "The supplier was asked for " + count + " processors and returned " + processors.size());
        }
        Set<Processor> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Processor processor : processors) {
            if (!distinct.add(requireNonNull(processor, "The supplier returned a null processor"))) {
                throw new IllegalStateException(
                        "The supplier returned one processor twice, but each runs by itself and must be a new object");
            }
        }
        return processors;
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        try {
            return isSource ? new SourceProcessor(this, context) : new FedProcessor(this, context);
        } catch (Exception e) {
            throw context.fatal(e);
        }
    }

    @Override
    public String kind() {
        return "processor";
    }

    @Override
    public String stateSignature() {
        return "processor state";
    }

    @Override
    public boolean mayBlock() {
        return mayBlock;
    }

    @Override
    public @Nullable Step followUp() {
        return followUp;
    }

    @Override
    public int maxParallelism() {
        return followUp == null ? Node.MAX_PARALLELISM : followUp.maxParallelism();
    }

    @Override
    public boolean isTerminal() {
        return followUp == null ? outputs == 0 : followUp.isTerminal();
    }

    /** A source is given the benefit of the doubt: it may have timestamps, and ends unless its vertex says otherwise. */
    @Override
    public Traits output(List<Traits> inputs) {
        return isSource ? new Traits(!isEndless, true, false) : Traits.merge(inputs);
    }
}
