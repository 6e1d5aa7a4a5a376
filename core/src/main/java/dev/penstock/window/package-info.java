/**
 * The kinds of window, and the results that windowed stages emit.
 * Descriptions only: the engine's operators give them their behaviour.
 */
@NullMarked
package dev.penstock.window;

import org.jspecify.annotations.NullMarked;
