/**
 * Internal: small helpers that several layers share, and that know nothing of the engine.
 */
@NullMarked
package dev.penstock.internal;

import org.jspecify.annotations.NullMarked;
