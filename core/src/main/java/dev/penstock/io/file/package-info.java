/**
 * Internal: selecting and splitting files to read, and writing files that appear when they are committed.
 */
@NullMarked
package dev.penstock.io.file;

import org.jspecify.annotations.NullMarked;
