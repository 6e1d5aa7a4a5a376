package dev.penstock.engine.memory;

import dev.penstock.job.EngineConfig;
import dev.penstock.operator.ItemQueue;
import dev.penstock.operator.OperatorContext;
import dev.penstock.storage.Disk;
import java.util.UUID;
import java.util.function.Supplier;

/** The memory budget and the spill directory of one engine, which all its jobs share. Any thread may use it. */
public final class SpillSpace {
    final MemoryBudget budget;
    final SpillDirectory directory;
    private final HeapPressure pressure = new HeapPressure();

    /** Removes the spill files that crashed engines have left. It creates nothing until something spills. */
    public SpillSpace(EngineConfig config, Disk disk, Supplier<UUID> randomIds) {
        this.budget = new MemoryBudget(config.getMemoryBudget());
        this.directory = new SpillDirectory(disk, config.getSpillDirectory(), randomIds);
        directory.sweep();
    }

    /** What tells when the heap is nearly full. */
    public HeapPressure pressure() {
        return pressure;
    }

    /** Whether operators hold enough for {@link #shrink} to relieve the heap. */
    public boolean canShrink() {
        return budget.canShrink();
    }

    /** Makes operators spill half of what they hold, and stay below that. */
    public void shrink() {
        budget.shrink();
    }

    /** An empty queue, whose name tells it from the operator's other state. */
    public ItemQueue newQueue(String name, OperatorContext context) {
        return new SpillingQueue(name, new Spill(this, name, context), context);
    }
}
