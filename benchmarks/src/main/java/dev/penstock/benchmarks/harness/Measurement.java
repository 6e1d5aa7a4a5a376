package dev.penstock.benchmarks.harness;

/** A way to take a sample. */
public interface Measurement {
    Sample take(Trial trial) throws Exception;

    /** Whether this times a process of its own. If not, it is called in a warm JVM that runs only its engine. */
    default boolean startsOwnJvm() {
        return false;
    }
}
