package dev.penstock.dag;

import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one of a user's processors: its lifecycle, its outbox and its state. Subclasses feed it, or ask it for items. */
abstract sealed class ProcessorOperator implements Operator, Stateful permits SourceProcessor, FedProcessor {
    final Processor processor;
    final OperatorContext context;
    final Flow flow;
    final FlowOutbox outbox;
    final ProcessorState state;
    private @Nullable StateReader saved;
    private boolean initialized;

    /** The processors of one member, which the first of its tasks to start asks the supplier for. */
    private static final class Crew {
        private @Nullable List<Processor> processors;

        synchronized Processor get(ProcessorStep step, OperatorContext context) throws Exception {
            if (processors == null) {
                processors = step.processors(context.localParallelism());
            }
            return processors.get(context.localIndex());
        }
    }

    ProcessorOperator(ProcessorStep step, OperatorContext context) throws Exception {
        this.processor = context.shared(Crew.class, Crew::new).get(step, context);
        this.context = context;
        this.flow = context.flow();
        this.outbox = new FlowOutbox(step.outputs, step.isSource, context);
        this.state = new ProcessorState(step.isSource, context);
    }

    @Override
    public final void restore(StateReader in) {
        saved = in;
    }

    @Override
    public final void open() throws Exception {
        initialized = true;
        processor.init(outbox, new InstanceContext(context));
        if (saved != null) {
            state.restore(processor, saved);
            saved = null;
        }
    }

    /** Follows a call that left work undone. If it also did none, the processor waits for something that nobody signals. */
    final void pauseUnless(boolean progressed) {
        if (!progressed) {
            flow.wakeIn(1);
            flow.stop();
        }
    }

    @Override
    public final void snapshot(StateWriter out) throws Exception {
        state.save(processor, out);
    }

    @Override
    public final void close() throws Exception {
        if (initialized) {
            processor.close();
        }
    }
}
