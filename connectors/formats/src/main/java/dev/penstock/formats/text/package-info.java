/**
 * Internal: numbers, dates and other values as people spell them, for both formats.
 */
@NullMarked
package dev.penstock.formats.text;

import org.jspecify.annotations.NullMarked;
