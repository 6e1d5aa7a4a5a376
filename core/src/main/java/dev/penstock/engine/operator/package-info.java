/**
 * The operators of stateless steps, aggregates and sinks, one to a file.
 * Those marked as templates are copied for each stage, and follow the rules in {@link dev.penstock.jit.ClassCopies}.
 */
@NullMarked
package dev.penstock.engine.operator;

import org.jspecify.annotations.NullMarked;
