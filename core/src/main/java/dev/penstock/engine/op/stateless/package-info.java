/**
 * Steps that handle each item by itself, such as {@code map}, and so can be fused into one call chain.
 */
@NullMarked
package dev.penstock.engine.op.stateless;

import org.jspecify.annotations.NullMarked;
