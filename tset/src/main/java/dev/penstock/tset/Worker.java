package dev.penstock.tset;

/** The program of a {@link WorkerJob}. Its class needs a constructor without parameters. */
public interface Worker {
    /**
     * Describes the job's sets and acts on them. It is called once, in the submitter's process; the functions that it
     * gives to the sets run on the workers.
     */
    void execute(WorkerEnvironment environment) throws Exception;
}
