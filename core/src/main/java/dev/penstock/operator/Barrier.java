package dev.penstock.operator;

/**
 * Divides the input of every task into what a checkpoint covers and what it does not.
 *
 * @param everything whether tables must be written whole, not as changes since the last barrier
 * @param stopping whether the tasks do nothing after it but commit
 */
public record Barrier(long checkpointId, boolean everything, boolean stopping) {}
