/**
 * Small, complete programs on the public API, which {@code ./penstock example} runs.
 * Each is one class with a {@code main} method and a line in {@link dev.penstock.examples.Example#ALL}.
 */
@NullMarked
package dev.penstock.examples;

import org.jspecify.annotations.NullMarked;
