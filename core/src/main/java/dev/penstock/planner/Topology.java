package dev.penstock.planner;

import dev.penstock.plan.Exchange;
import java.util.List;

/** A plan as it will run. Segments come after those that feed them. */
public record Topology(List<PlannedStage> stages, List<Segment> segments, List<Exchange> exchanges) {}
