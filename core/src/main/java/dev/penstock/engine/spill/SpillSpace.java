package dev.penstock.engine.spill;

import dev.penstock.io.Disk;
import dev.penstock.job.EngineConfig;
import dev.penstock.plan.ItemQueue;
import dev.penstock.plan.OperatorContext;
import java.util.UUID;
import java.util.function.Supplier;

/** The memory budget and the spill directory of one engine, which all its jobs share. Any thread may use it. */
public final class SpillSpace {
    final MemoryBudget budget;
    final SpillDirectory directory;

    /** Removes the spill files that crashed engines have left. It creates nothing until something spills. */
    public SpillSpace(EngineConfig config, Disk disk, Supplier<UUID> randomIds) {
        this.budget = new MemoryBudget(config.getMemoryBudget());
        this.directory = new SpillDirectory(disk, config.getSpillDirectory(), randomIds);
        directory.sweep();
    }

    /** An empty queue, whose name tells it from the operator's other state. */
    public ItemQueue newQueue(String name, OperatorContext context) {
        return new SpillingQueue(name, new Spill(this, name, context), context);
    }
}
