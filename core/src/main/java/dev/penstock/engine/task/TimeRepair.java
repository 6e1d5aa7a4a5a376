package dev.penstock.engine.task;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.key.KeyTypes;
import dev.penstock.engine.op.source.TimestampStep;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.ConsumerFn;
import dev.penstock.operator.Operator;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * A stage's saved state, with its event time set right: forgotten if it lies beyond the stage's maximum lead, and taken
 * back if the job asks for that. Checkpoints note a rewind, so that later restores do not repeat it.
 */
record TimeRepair(StateReader saved, long maxMillis, long rewindMillis) implements StateReader {
    private static final String TABLE = "rewound";

    static StateReader of(StateReader saved, long maxLeadMillis, Environment environment) throws Exception {
        Instant rewind = environment.job().getEventTimeRewind();
        List<Decoder> done = saved.unkeyed(TABLE);
        boolean isDue = rewind != null && (done.isEmpty() || done.get(0).readVarLong() != rewind.toEpochMilli());
        long maxMillis = maxLeadMillis == TimestampStep.ANY_LEAD
                ? Long.MAX_VALUE
                : environment.scheduler().clock().millis() + maxLeadMillis;
        return new TimeRepair(saved, maxMillis, rewind != null && isDue ? rewind.toEpochMilli() : Long.MAX_VALUE);
    }

    static void noteRewind(Environment environment, StateWriter out) {
        Instant rewind = environment.job().getEventTimeRewind();
        if (rewind != null) {
            out.unkeyed(TABLE).writeVarLong(rewind.toEpochMilli());
        }
    }

    @Override
    public long eventTime(long savedMillis) {
        long millis = Math.min(savedMillis, rewindMillis);
        return millis > maxMillis ? Operator.NO_TIME : millis;
    }

    @Override
    public Set<String> tables() {
        return saved.tables();
    }

    @Override
    public void keyedWithGroups(String table, BiConsumerFn<Integer, Decoder> block) throws Exception {
        saved.keyedWithGroups(table, block);
    }

    @Override
    public void anyBlock(String table, ConsumerFn<Decoder> block) throws Exception {
        saved.anyBlock(table, block);
    }

    @Override
    public KeyTypes keyTypes() {
        return saved.keyTypes();
    }

    @Override
    public List<Decoder> unkeyed(String table) throws Exception {
        return saved.unkeyed(table);
    }

    @Override
    public Path attachment(String name) throws Exception {
        return saved.attachment(name);
    }
}
