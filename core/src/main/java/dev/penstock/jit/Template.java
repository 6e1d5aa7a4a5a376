package dev.penstock.jit;

/**
 * Marks a record whose methods call its components on a hot path, so that {@link ClassCopies#specialize} copies it.
 * The rules for templates in {@link ClassCopies} apply.
 */
public interface Template {}
