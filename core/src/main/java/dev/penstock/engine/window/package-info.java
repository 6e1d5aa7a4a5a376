/** The operators that aggregate in windows of time, sessions and counts, and the window arithmetic behind them. */
@NullMarked
package dev.penstock.engine.window;

import org.jspecify.annotations.NullMarked;
