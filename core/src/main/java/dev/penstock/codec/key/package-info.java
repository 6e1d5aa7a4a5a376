/**
 * Internal: hashing and comparing keys by their content, alike in every JVM and release.
 */
@NullMarked
package dev.penstock.codec.key;

import org.jspecify.annotations.NullMarked;
