package dev.penstock.engine.op.source;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.SplitReader;
import dev.penstock.job.Metric;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;

/** Template: the loop at the head of a fused chain, which the compiler inlines the whole chain into. */
final class InlinedReadLoop implements ReadLoop {
    private final SplitReader<?> reader;
    private final boolean nativeTime;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;

    InlinedReadLoop(SplitReader<?> reader, boolean nativeTime, Receiver next, OperatorContext context) {
        this.reader = reader;
        this.nativeTime = nativeTime;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
    }

    @Override
    public int read(int limit, long timestamp) throws Exception {
        // Read once: the compiler leaves loads inside a loop that allocates, even after it has removed the allocation.
        SplitReader<?> reader = this.reader;
        Receiver next = this.next;
        Flow flow = this.flow;
        boolean nativeTime = this.nativeTime;
        int count = 0;
        int skipped = 0;
        for (; count < limit && !flow.isExhausted() && reader.hasNext(); count++) {
            flow.take();
            Object item;
            try {
                item = reader.next();
            } catch (BadRecordException e) {
                context.failed(e.record(), e.getCause());
                continue;
            }
            if (item != null) {
                next.item(item, nativeTime ? reader.timestamp() : timestamp);
            } else {
                skipped++;
            }
        }
        if (skipped > 0) {
            context.count(Metric.ITEMS_SKIPPED, skipped);
        }
        return count;
    }
}
