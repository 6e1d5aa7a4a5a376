package dev.penstock.plan;

import dev.penstock.operator.Routing;

/**
 * The queues from the tasks of one segment to those of another.
 *
 * @param timed whether timestamps travel with the items
 * @param feeds how many exchanges feed the receiving segment, this one included
 */
public record Exchange(
        int id, int fromSegment, int toSegment, int ordinal, Routing routing, boolean timed, int feeds) {}
