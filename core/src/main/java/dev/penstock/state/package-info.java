/**
 * State and timers for {@code process}: what a function remembers for each key, and when it is called back. Start at
 * {@link dev.penstock.state.KeyedProcessor} and {@link dev.penstock.state.StateSpecs}.
 */
@NullMarked
package dev.penstock.state;

import org.jspecify.annotations.NullMarked;
