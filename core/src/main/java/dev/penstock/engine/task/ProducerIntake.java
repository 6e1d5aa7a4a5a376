package dev.penstock.engine.task;

import dev.penstock.engine.exchange.Intake;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.Operator;
import dev.penstock.operator.Producer;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Feeds a task from the producer at its head, and cuts its output where the job asks for a barrier. */
final class ProducerIntake implements Intake {
    private final Producer producer;
    private final AtomicReference<@Nullable Barrier> requested;
    private final BooleanSupplier mayRead;

    ProducerIntake(Producer producer, AtomicReference<@Nullable Barrier> requested, BooleanSupplier mayRead) {
        this.producer = producer;
        this.requested = requested;
        this.mayRead = mayRead;
    }

    @Override
    public boolean feed() throws Exception {
        return mayRead.getAsBoolean() && !producer.isFinished() && producer.produce();
    }

    @Override
    public long watermarkMillis() {
        return Operator.NO_TIME;
    }

    @Override
    public boolean isIdle() {
        return producer.isIdle();
    }

    @Override
    public boolean isEnded() {
        return producer.isFinished();
    }

    @Override
    public @Nullable Barrier barrier() {
        Barrier barrier = requested.get();
        return barrier != null && producer.canSnapshot() ? barrier : null;
    }

    @Override
    public void passBarrier() {
        requested.set(null);
    }
}
