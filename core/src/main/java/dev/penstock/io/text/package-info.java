/**
 * Internal: from bytes to lines and back, with compression, character sets and line numbers.
 */
@NullMarked
package dev.penstock.io.text;

import org.jspecify.annotations.NullMarked;
