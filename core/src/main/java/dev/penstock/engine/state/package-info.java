/**
 * The operators of {@code process}, and the structures behind its state and timers. Each key has one {@code KeyState} in a
 * keyed table, and each callback gets short-lived handles to it.
 */
@NullMarked
package dev.penstock.engine.state;

import org.jspecify.annotations.NullMarked;
