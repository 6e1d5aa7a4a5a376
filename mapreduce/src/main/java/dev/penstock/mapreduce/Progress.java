package dev.penstock.mapreduce;

/**
 * Something that happened to a sub-task.
 *
 * @param attempt counts from 1 in each run of the job
 */
public record Progress(String title, Event event, int attempt) {
    /** What can happen to a sub-task. */
    public enum Event {
        STARTED,
        DONE,
        /** It threw or timed out, and will be tried again. */
        RETRYING,
        /** It threw or timed out for the last time in this run. */
        FAILED
    }
}
