/**
 * The memory budget, and the files that bounded steps spill to when they exceed it.
 */
@NullMarked
package dev.penstock.engine.memory;

import org.jspecify.annotations.NullMarked;
