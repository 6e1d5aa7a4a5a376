package dev.penstock.plan;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One stage of a plan.
 *
 * @param name the name that the user gave it, if any
 * @param parallelism the number of tasks that the user asked for, or 0 to leave it to the planner
 * @param perMember whether that number counts for each member of a cluster
 */
public record Node(Step step, List<Link> inputs, @Nullable String name, int parallelism, boolean perMember)
        implements Serializable {
    /** The most tasks that a stage can have: one for each key group. */
    public static final int MAX_PARALLELISM = 1024;

    /** Copies the list. */
    public Node {
        inputs = List.copyOf(inputs);
    }

    /** A node whose parallelism counts for the whole job. */
    public Node(Step step, List<Link> inputs, @Nullable String name, int parallelism) {
        this(step, inputs, name, parallelism, false);
    }

    /** Returns a parallelism that a user gave, if it is in range. */
    public static int checkParallelism(int tasks) {
        if (tasks < 1 || tasks > MAX_PARALLELISM) {
            throw new IllegalArgumentException("Parallelism must be from 1 to " + MAX_PARALLELISM + ", not " + tasks);
        }
        return tasks;
    }
}
