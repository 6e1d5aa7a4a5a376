package dev.penstock.dag;

import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** What a processor knows of its place in the job. */
public interface ProcessorContext {
    /** The name of its vertex or stage. */
    String vertexName();

    /** Its index among all instances of the vertex. */
    int index();

    /** The number of instances on all members. */
    int parallelism();

    /** Its index among the instances on this member. */
    int localIndex();

    /** The number of instances on this member. */
    int localParallelism();

    /** The value that the job's configuration holds for {@code key}. */
    @Nullable
    Object parameter(String key);

    /** The wall clock, which a test driver replaces. */
    InstantSource clock();
}
