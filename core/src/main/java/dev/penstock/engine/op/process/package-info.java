/**
 * The operator of {@code process}, and the structures behind its state and timers. Each key, or key and window, has one
 * {@code KeyState} in a store, and each callback gets short-lived handles to it.
 */
@NullMarked
package dev.penstock.engine.op.process;

import org.jspecify.annotations.NullMarked;
