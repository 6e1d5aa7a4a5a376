package dev.penstock.engine.op.sink;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.StoredName;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.RejectingWriter;
import dev.penstock.io.SinkWriter;
import dev.penstock.io.StagedOutput;
import dev.penstock.io.TransactionalWriter;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.plan.Link;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The output that a writer has prepared and not yet committed. It stays in every checkpoint until its commit has returned.
 * One checkpoint is in flight at a time, so whatever is pending when one turns durable is covered by it. With a writer that
 * is not transactional this does nothing.
 *
 * <p>Records that are rejected in a commit leave between two barriers. So the first checkpoint that lacks their output is also
 * the first that holds them downstream, and any earlier one has the writer report them again.
 */
final class Transactions {
    private static final String PENDING = "pending";

    private final @Nullable TransactionalWriter<Object> writer;
    private final OperatorContext context;
    private final boolean recovers;
    private final List<Object> pending = new ArrayList<>();
    private boolean mayHaveLeftovers;
    private boolean mayStillReject;
    private boolean preparedAll;
    private boolean stopping;

    /** How a checkpoint holds a {@link StagedOutput}. */
    @StoredName("engine.operator.Transactions$Attached")
    private record Attached(Object value, String name) {}

    Transactions(SinkWriter<Object> writer, OperatorContext context) {
        this.writer = writer instanceof TransactionalWriter<Object> transactional ? transactional : null;
        this.context = context;
        this.recovers = context.index() == 0;
        if (writer instanceof RejectingWriter<Object> rejecting) {
            rejecting.onRejection(this::reject);
            mayStillReject = context.isConnected(Link.FAILURES);
        }
    }

    /** Nothing passes downstream of a job's last barrier: what a suspension's commit rejects leaves when the job resumes. */
    private void reject(BadRecordException rejection) {
        if (!stopping || !context.isConnected(Link.FAILURES)) {
            context.failed(rejection.record(), rejection.getCause());
        }
    }

    /** Whether the stage's failures are read, and a commit is still to come that may add to them. */
    boolean mayStillReject() {
        return mayStillReject;
    }

    boolean wantsCheckpoint() {
        return writer != null && writer.wantsCheckpoint() && context.isCheckpointing();
    }

    void recover() throws Exception {
        if (writer != null && recovers) {
            writer.recover(List.copyOf(pending));
            pending.clear();
            mayHaveLeftovers = context.isCheckpointing();
        }
    }

    /** A job without checkpoints commits when it is complete, which it cannot be before its failures have ended. */
    void end() throws Exception {
        if (mayStillReject && !context.isCheckpointing()) {
            prepare(true, false);
            commit();
        }
    }

    void prepare(boolean ended, boolean stopping) throws Exception {
        this.preparedAll = ended;
        this.stopping = stopping;
        Object prepared = writer == null ? null : writer.prepare(ended, stopping);
        if (prepared != null) {
            pending.add(prepared);
        }
    }

    void commit() throws Exception {
        for (Object prepared : pending) {
            requireNonNull(writer).commit(prepared);
            if (prepared instanceof StagedOutput staged) {
                context.disk().delete(staged.file());
            }
        }
        pending.clear();
        mayStillReject &= !preparedAll;
        if (mayHaveLeftovers) {
            requireNonNull(writer).discardLeftovers();
            mayHaveLeftovers = false;
        }
    }

    void snapshot(StateWriter out) {
        if (pending.isEmpty()) {
            return;
        }
        Encoder encoder = out.unkeyed(PENDING);
        for (Object prepared : pending) {
            if (prepared instanceof StagedOutput staged) {
                String name = staged.file().getFileName().toString();
                out.attach(name, staged.file());
                encoder.writeObject(new Attached(staged.value(), name));
            } else {
                encoder.writeObject(prepared);
            }
        }
    }

    void restore(StateReader in) throws Exception {
        for (Decoder decoder : recovers ? in.unkeyed(PENDING) : List.<Decoder>of()) {
            while (decoder.hasMore()) {
                Object prepared = decoder.read(Object.class);
                pending.add(
                        prepared instanceof Attached attached
                                ? new StagedOutput(attached.value, in.attachment(attached.name))
                                : prepared);
            }
        }
    }
}
