package dev.penstock.planner;

import dev.penstock.engine.op.source.TimestampStep;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import java.util.List;

/** Finds how far ahead of the wall clock each stage's event time can rightly be, so that a restore can tell a wrong one. */
final class MaxLeads {
    private MaxLeads() {}

    /** The lead in milliseconds, by node id. That of a timestamp step also holds for the source that saves its times. */
    static long[] of(List<Node> nodes) {
        long[] leads = new long[nodes.size()];
        for (int id = 0; id < leads.length; id++) {
            leads[id] = own(nodes.get(id).step());
        }
        for (int id = nodes.size() - 1; id >= 0; id--) {
            for (Link link : nodes.get(id).inputs()) {
                leads[link.from()] = Math.min(leads[link.from()], leads[id]);
            }
        }
        for (int id = 0; id < nodes.size(); id++) {
            for (Link link : nodes.get(id).inputs()) {
                leads[id] = Math.min(leads[id], leads[link.from()]);
            }
        }
        return leads;
    }

    private static long own(Step step) {
        Step timing = step.followUp() != null ? step.followUp() : step;
        return timing instanceof TimestampStep timestamps ? timestamps.maxLeadMillis() : TimestampStep.ANY_LEAD;
    }
}
