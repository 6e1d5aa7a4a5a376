package dev.penstock.plan;

import org.jspecify.annotations.Nullable;

/**
 * How a checkpoint recognises a stage's state.
 *
 * @param id what matches the state to a stage
 * @param name the stage's name, for messages and for discarding the state
 * @param signature what the state means; it must be the same to restore
 * @param keyType the class that the stage's key function is declared to return; null if that says nothing
 */
public record StateId(
        String id, String name, String signature, @Nullable String keyType) {}
