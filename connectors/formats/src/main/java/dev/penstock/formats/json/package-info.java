/**
 * Internal: reading and writing JSON with Jackson.
 */
@NullMarked
package dev.penstock.formats.json;

import org.jspecify.annotations.NullMarked;
