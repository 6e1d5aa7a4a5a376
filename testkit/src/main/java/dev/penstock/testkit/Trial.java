package dev.penstock.testkit;

import dev.penstock.codec.Codecs;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import dev.penstock.codec.key.Keys;
import dev.penstock.dag.NoopP;
import dev.penstock.dag.Processor;
import dev.penstock.dag.ProcessorContext;
import dev.penstock.dag.ProcessorSupplier;
import dev.penstock.dag.Snapshot;
import dev.penstock.job.JobConfig;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One run of a {@link ProcessorHarness}: it calls a processor as the engine would, under one set of conditions. */
final class Trial {
    /** The calls in a row that may do nothing, as a processor does that waits for something outside. */
    private static final int MAX_IDLE_CALLS = 1000;

    private final ProcessorSupplier supplier;
    private final JobConfig config;
    private final Conditions conditions;
    private final TrialOutbox outbox;
    private final TrialInbox inbox = new TrialInbox();
    private Processor processor = new NoopP();

    sealed interface Input {}

    record Items(int ordinal, List<Object> items) implements Input {}

    record Watermark(long millis) implements Input {}

    record Conditions(int inboxSize, int outboxRoom, boolean restores) {
        @Override
        public String toString() {
            return "inboxes of " + inboxSize + " and an outbox that is full at " + outboxRoom
                    + (restores ? " and a restore after every item" : "");
        }
    }

    Trial(ProcessorSupplier supplier, JobConfig config, Conditions conditions, int outboundEdges, long maxItems) {
        this.supplier = supplier;
        this.config = config;
        this.conditions = conditions;
        this.outbox = new TrialOutbox(outboundEdges, conditions.outboxRoom, maxItems);
    }

    /** Returns the output at each ordinal. */
    List<List<Object>> run(List<Input> inputs) {
        try (AutoCloseable last = () -> processor.close()) {
            replaceProcessor();
            for (int i = 0; i < inputs.size(); i++) {
                if (inputs.get(i) instanceof Watermark watermark) {
                    repeat("processWatermark", () -> processor.processWatermark(watermark.millis));
                    restore();
                } else if (inputs.get(i) instanceof Items items) {
                    feed(items, inputs.subList(i + 1, inputs.size()));
                }
            }
            repeat("complete", () -> {
                boolean done = processor.complete();
                if (!done && inputs.isEmpty()) {
                    restore();
                }
                return done;
            });
        } catch (Exception e) {
            throw new AssertionError("With " + conditions + ", the processor failed: " + e, e);
        }
        return outbox.output;
    }

    private void feed(Items input, List<Input> later) throws Exception {
        for (int from = 0; from < input.items.size(); from += conditions.inboxSize) {
            inbox.fill(input.items.subList(from, Math.min(input.items.size(), from + conditions.inboxSize)));
            repeat("process", () -> {
                processor.process(input.ordinal, inbox);
                return inbox.isEmpty();
            });
            restore();
        }
        if (later.stream().noneMatch(next -> next instanceof Items items && items.ordinal == input.ordinal)) {
            repeat("completeEdge", () -> processor.completeEdge(input.ordinal));
            restore();
        }
    }

    private void repeat(String method, Callable<Boolean> call) throws Exception {
        for (int idleCalls = 0; idleCalls < MAX_IDLE_CALLS; ) {
            int waiting = inbox.size();
            outbox.beginCall();
            if (call.call()) {
                return;
            }
            if (outbox.wasUsed() || inbox.size() < waiting) {
                idleCalls = 0;
            } else {
                idleCalls++;
                Thread.sleep(1);
            }
        }
        throw new AssertionError("With " + conditions + ", " + method + " makes no progress: " + MAX_IDLE_CALLS
                + " calls in a row have taken no item, added none and not finished");
    }

    private void replaceProcessor() throws Exception {
        processor.close();
        processor = supplier.get(1).iterator().next();
        processor.init(outbox, new SoleInstance(config));
    }

    /** Hands the state to a new processor by way of its encoding, as a checkpoint does. */
    private void restore() throws Exception {
        if (!conditions.restores) {
            return;
        }
        Codecs codecs = new Codecs(processor.getClass().getClassLoader(), config.getCodecs(), Map.of());
        Schema schema = codecs.newSchema();
        Encoder out = schema.newEncoder();
        processor.save(new Entries(out));
        replaceProcessor();
        Decoder in = codecs.readSchema(schema.toBytes()).newDecoder(out.toBytes(), 0, out.size());
        while (in.hasMore()) {
            processor.restore(in.read(Object.class), in.read(Object.class));
        }
    }

    /** With one instance, every entry comes back to it. */
    private record Entries(Encoder out) implements Snapshot {
        @Override
        public void putByKey(Object key, Object value) {
            Keys.hash(key); // Refuses a class that cannot be a key.
            putLocal(key, value);
        }

        @Override
        public void putLocal(Object key, Object value) {
            out.writeObject(key);
            out.writeObject(value);
        }

        @Override
        public void putForAll(Object key, Object value) {
            putLocal(key, value);
        }
    }

    private record SoleInstance(JobConfig config) implements ProcessorContext {
        @Override
        public String vertexName() {
            return "test";
        }

        @Override
        public int index() {
            return 0;
        }

        @Override
        public int parallelism() {
            return 1;
        }

        @Override
        public int localIndex() {
            return 0;
        }

        @Override
        public int localParallelism() {
            return 1;
        }

        @Override
        public @Nullable Object parameter(String key) {
            return config.get(key);
        }

        @Override
        public InstantSource clock() {
            return InstantSource.fixed(Instant.EPOCH);
        }
    }
}
