package dev.penstock.engine.op.join;

import dev.penstock.engine.memory.Timed;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.function.BiFn;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.Batch;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import java.util.AbstractMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Template: the prober of a join's function. */
final class JoinProber implements Prober {
    private final BiFn<@Nullable Object, @Nullable Object, ?> function;
    private final JoinPairs.Kind kind;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final JoinPairs pairs;
    private final Key key = new Key();

    JoinProber(
            BiFn<@Nullable Object, @Nullable Object, ?> function,
            JoinPairs.Kind kind,
            Receiver next,
            OperatorContext context) {
        this.function = function;
        this.kind = kind;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
        this.pairs = new JoinPairs(kind);
    }

    @Override
    public boolean drain() {
        while (!flow.isExhausted() && pairs.advance()) {
            flow.take();
            emit(pairs.left(), pairs.right());
        }
        return !flow.isExhausted();
    }

    @Override
    public void probe(Batch batch, JoinTable table, int tableSide) {
        KeyedTable rows = table.rows;
        boolean tableIsLeft = tableSide == JoinOperator.LEFT;
        rows.prefetch(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            Object item = batch.items[index];
            int slot = rows.find(key.set(batch, index));
            if (slot < 0) {
                if (kind.keepsUnmatched(!tableIsLeft)) {
                    emit(tableIsLeft ? null : item, tableIsLeft ? item : null);
                }
                continue;
            }
            if (kind != JoinPairs.Kind.INNER) {
                table.match(slot);
            }
            Object partner = rows.value(slot);
            if (partner instanceof Several several) {
                start(several.items(), tableSide, List.of(item));
                drain();
            } else if (partner != null) {
                emit(tableIsLeft ? partner : item, tableIsLeft ? item : partner);
            }
        }
    }

    @Override
    public void start(Iterable<?> items, int side, Iterable<?> others) {
        pairs.start(side == JoinOperator.LEFT ? items : others, side == JoinOperator.LEFT ? others : items);
    }

    @SuppressWarnings("NullAway") // It does not see that the function's type arguments are nullable.
    private void emit(@Nullable Object keptLeft, @Nullable Object keptRight) {
        Object left = Timed.itemOf(keptLeft);
        Object right = Timed.itemOf(keptRight);
        long timestamp = Math.max(Timed.timestampOf(keptLeft), Timed.timestampOf(keptRight));
        Object result;
        try {
            result = function.apply(left, right);
        } catch (Throwable e) {
            ColdPath.report(context::failed, new AbstractMap.SimpleImmutableEntry<>(left, right), e);
            return;
        }
        if (result != null) {
            next.item(result, timestamp);
        }
    }
}
