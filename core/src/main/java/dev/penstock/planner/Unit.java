package dev.penstock.planner;

import dev.penstock.plan.Exchange;
import dev.penstock.plan.Step;
import org.jspecify.annotations.Nullable;

/**
 * One operator in a segment.
 *
 * @param stage the stage that it works for, and that its failures belong to
 * @param parent the index of the unit that feeds it, or -1 for the head
 * @param parentPort which output of the parent it reads
 * @param exchange if not null, this is the sending half of {@code stage}, which runs in its upstream's tasks
 */
public record Unit(
        PlannedStage stage,
        Step step,
        int parent,
        int parentPort,
        @Nullable Exchange exchange) {}
