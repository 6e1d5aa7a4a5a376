/**
 * The operators and tables of steps that need all of their bounded input: sorts, joins, aggregates and distinct.
 * They work in memory within the engine's budget, and through {@link dev.penstock.engine.spill} beyond it.
 */
@NullMarked
package dev.penstock.engine.batch;

import org.jspecify.annotations.NullMarked;
